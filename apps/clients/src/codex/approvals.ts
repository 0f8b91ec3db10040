import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Codex asks a person before each tool that its configuration has not approved. */
export function approveTools(project: string, tools: string[]): void {
  const path = join(project, ".codex/config.toml");
  const config = readFileSync(path, "utf8");
  if (config.includes("approval_mode")) return;
  const [server] = /mcp_servers\.[\w-]+/.exec(config) ?? [];
  for (const tool of tools) {
    appendFileSync(path, `\n[${server}.tools.${tool}]\napproval_mode = "approve"\n`);
  }
}
