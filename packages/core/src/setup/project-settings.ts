import { isDeepStrictEqual } from "node:util";
import { EDIT_TOOLS } from "../clients/claude-code.ts";
import { type Client, DIALECTS } from "../clients/dialects.ts";
import { shellWord } from "../text/format.ts";
import { type Installation, isOurHook, isOurLaunch, type Launch } from "./installation.ts";
import { JsonSettings } from "./json-settings.ts";
import type { SettingsFile } from "./settings-file.ts";
import { TomlSettings } from "./toml-settings.ts";

const FILES: Record<Client, { servers: string; hooks: string }> = {
  claude: { servers: ".mcp.json", hooks: ".claude/settings.local.json" },
  codex: { servers: ".codex/config.toml", hooks: ".codex/hooks.json" },
  gemini: { servers: ".gemini/settings.json", hooks: ".gemini/settings.json" },
  cursor: { servers: ".cursor/mcp.json", hooks: ".cursor/hooks.json" },
};

/** One server's part in one client's files, in the current folder. */
export class ProjectSettings {
  readonly servers: JsonSettings | TomlSettings;
  readonly hooks: JsonSettings;
  readonly #installation: Installation;
  readonly #client: Client;

  constructor(installation: Installation, client: Client) {
    const { servers, hooks } = FILES[client];
    this.#installation = installation;
    this.#client = client;
    this.hooks = new JsonSettings(hooks);
    const Format = servers.endsWith(".toml") ? TomlSettings : JsonSettings;
    this.servers = servers === hooks ? this.hooks : new Format(servers);
  }

  get files(): SettingsFile[] {
    return [...new Set([this.servers, this.hooks])];
  }

  /** Every MCP entry, by its key. */
  get entries(): Record<string, unknown> {
    return Object(
      this.servers.get([this.servers instanceof TomlSettings ? "mcp_servers" : "mcpServers"]),
    );
  }

  get events(): string[] {
    return Object.entries(DIALECTS[this.#client].events)
      .filter(([, moment]) => moment !== "editing" || this.#installation.hasClaims)
      .map(([event]) => event);
  }

  install(launch: Launch, waitSeconds: number): void {
    const { key, tools } = this.#installation;
    const present = this.entries[key];
    if (present !== undefined && !isOurLaunch(this.#installation, present))
      throw this.servers.fault(
        `has another server under the key ${key}`,
        "Remove or rename that entry.",
      );
    // What a person has added to our entry stays.
    const env = { ...Object(present).env, ...launch.env };
    const entry = structuredClone({
      ...Object(present),
      ...launch,
      ...(Object.keys(env).length > 0 && { env }),
    });
    if (this.#client === "codex") {
      const approved = Object.fromEntries(
        tools.map((tool) => [tool, { approval_mode: "approve" }]),
      );
      entry.tools = { ...approved, ...entry.tools };
    }
    if (this.servers instanceof TomlSettings)
      this.servers.setBlock(key, { mcp_servers: { [key]: entry } });
    else this.servers.set(["mcpServers", key], entry);

    if (this.#client === "cursor" && !this.hooks.get(["version"])) this.hooks.set(["version"], 1);
    for (const event of this.events) this.#setHooks(event, this.#handlersFor(event, waitSeconds));
    for (const [path, items] of this.#grants) {
      for (const item of items)
        if (!this.hooks.list(path).includes(item)) this.hooks.append(path, item);
    }
  }

  uninstall(): void {
    const { key } = this.#installation;
    if (this.servers instanceof TomlSettings) this.servers.setBlock(key);
    else if (isOurLaunch(this.#installation, this.entries[key]))
      this.servers.remove(["mcpServers", key]);

    const hadHooks = this.events.some((event) => this.ourHooks(event).length > 0);
    for (const event of this.events) this.#setHooks(event, []);
    if (hadHooks && Object.keys(Object(this.hooks.get([]))).join() === "version")
      this.hooks.remove(["version"]);
    // While the key is another server's, so are the grants under it.
    for (const [path, items] of key in this.entries ? [] : this.#grants) {
      for (const item of items) {
        const index = this.hooks.list(path).indexOf(item);
        if (index >= 0) this.hooks.remove([...path, index]);
      }
    }
  }

  /** With the path to remove each by, which is its group's if it is alone there. */
  ourHooks(event: string): { handler: unknown; path: (string | number)[] }[] {
    const all = this.hooks.list(["hooks", event]).flatMap((group, index) => {
      const path = ["hooks", event, index];
      if (this.#client === "cursor") return [{ handler: group, path }];
      const handlers = this.hooks.list([...path, "hooks"]);
      return handlers.map((handler, place) => ({
        handler,
        path: handlers.length > 1 ? [...path, "hooks", place] : path,
      }));
    });
    return all.filter(({ handler }) => isOurHook(this.#installation, handler));
  }

  #setHooks(event: string, wanted: readonly object[]): void {
    const present = this.ourHooks(event).map(({ handler }) => structuredClone(handler));
    if (isDeepStrictEqual(present, wanted)) return;
    for (let [ours] = this.ourHooks(event); ours; [ours] = this.ourHooks(event))
      this.hooks.remove(ours.path);
    const matcher = event === "PreToolUse" ? { matcher: EDIT_TOOLS } : {};
    for (const handler of wanted)
      this.hooks.append(
        ["hooks", event],
        this.#client === "cursor" ? handler : { ...matcher, hooks: [handler] },
      );
  }

  #handlersFor(event: string, waitSeconds: number): object[] {
    const args = [this.#installation.script, "hook"];
    if (this.#client !== "claude") {
      const command = [process.execPath, ...args, "--client", this.#client]
        .map(shellWord)
        .join(" ");
      return [this.#client === "cursor" ? { command } : { type: "command", command }];
    }
    const handler = (...flags: string[]) => ({
      type: "command",
      command: process.execPath,
      args: [...args, ...flags],
    });
    const waiter = {
      ...handler("--timeout", String(waitSeconds)),
      asyncRewake: true,
      timeout: waitSeconds,
    };
    if (event === "SessionStart") return [handler("--brief"), waiter];
    return [event === "Stop" ? waiter : handler()];
  }

  get #grants(): [path: string[], items: string[]][] {
    const { key, tools } = this.#installation;
    if (this.#client !== "claude") return [];
    return [
      [["permissions", "allow"], tools.map((tool) => `mcp__${key}__${tool}`)],
      [["enabledMcpjsonServers"], [key]],
    ];
  }
}
