import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Sandbox } from "../processes/sandbox.ts";
import { workspaceRoot } from "../programs/commands.ts";
import { Agent } from "./agent.ts";

const McpConfig = z.object({
  mcpServers: z.object({
    nats: z.object({ command: z.literal("node"), args: z.array(z.string()) }),
  }),
});

export function examplePath(...segments: string[]): string {
  return join(workspaceRoot(), "examples", ...segments);
}

/** Starts an example's server as a client would: in its folder, from its `.mcp.json`. */
export function startExample(
  sandbox: Sandbox,
  folder: string,
  env: Record<string, string>,
): Promise<Agent> {
  const cwd = examplePath(folder);
  const config = McpConfig.parse(JSON.parse(readFileSync(join(cwd, ".mcp.json"), "utf8")));
  const [script, ...args] = config.mcpServers.nats.args.map((arg) =>
    arg.replace(/\$\{(\w+):-([^}]*)\}/g, (_, name, fallback) => env[name] ?? fallback),
  );
  const commandLine = { command: "nats-channel-mcp", script, args, env, cwd } as const;
  return Agent.start(sandbox, commandLine, { channels: true });
}
