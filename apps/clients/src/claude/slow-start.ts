import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

const Entry = z.looseObject({ command: z.string(), args: z.array(z.string()).default([]) });
const Config = z.looseObject({ mcpServers: z.record(z.string(), Entry) });

/** Starts the project's servers late, behind a shell that stays alive as launchers do. */
export function delayServers(project: string, seconds: number): void {
  const path = join(project, ".mcp.json");
  const config = Config.parse(JSON.parse(readFileSync(path, "utf8")));
  for (const entry of Object.values(config.mcpServers)) {
    entry.args = ["-c", `sleep ${seconds}; "$@"; exit`, "sh", entry.command, ...entry.args];
    entry.command = "/bin/sh";
  }
  writeFileSync(path, JSON.stringify(config));
}
