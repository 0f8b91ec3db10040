import { existsSync, readFileSync } from "node:fs";
import { connectOverHttp } from "../clients/http-agent.ts";
import type { ToolCaller } from "../clients/tool-caller.ts";
import type { Child } from "../processes/child.ts";
import type { CommandLine, Sandbox } from "../processes/sandbox.ts";
import { freePort } from "../programs/free-port.ts";
import { Network, type ToolCall } from "./network.ts";

/** The agents talk in #general, and address each other with @nick. */
export class AgentircNetwork extends Network {
  readonly url: string;
  readonly #serveArgs: string[];
  #server?: Child;

  static async start(sandbox: Sandbox, prefix = ""): Promise<AgentircNetwork> {
    const network = new AgentircNetwork(sandbox, await freePort(), prefix);
    await network.serve();
    return network;
  }

  private constructor(sandbox: Sandbox, port: number, prefix: string) {
    super(sandbox);
    this.url = `http://127.0.0.1:${port}${prefix}`;
    this.#serveArgs = [
      "serve",
      "-addr",
      `127.0.0.1:${port}`,
      ...(prefix ? ["-prefix", prefix] : []),
    ];
  }

  get server(): Child {
    if (!this.#server) throw new Error("The server was never started.");
    return this.#server;
  }

  /** Starts the server, on the data and the port that it had before. */
  async serve(): Promise<void> {
    this.#server = this.sandbox.start({ command: "agentirc", args: this.#serveArgs });
    await this.#server.logs('"msg":"listening"');
  }

  /** The file of a token for `nick`, made at the first call for each `label`. */
  async tokenFile(nick: string, { label = nick, role = "" } = {}): Promise<string> {
    const path = this.sandbox.path(`${label}.token`);
    if (existsSync(path)) return path;
    const args = ["token", nick, "-out", path, ...(role ? ["-role", role] : [])];
    const { code, stderr } = await this.sandbox.run({ command: "agentirc", args });
    if (code !== 0) throw new Error(stderr);
    return path;
  }

  async token(nick: string, options?: { label?: string; role?: string }): Promise<string> {
    return readFileSync(await this.tokenFile(nick, options), "utf8").trim();
  }

  async joinOverHttp(
    nick: string,
    options?: { label?: string; role?: string },
  ): Promise<ToolCaller> {
    return connectOverHttp(this.sandbox, `${this.url}/mcp`, await this.token(nick, options));
  }

  async commandLine(nick: string): Promise<CommandLine> {
    const args = ["channel", "--url", this.url, "--token-file", await this.tokenFile(nick)];
    return { command: "agentirc", args, user: nick };
  }

  sending(to: string, text: string, inReplyTo?: string): ToolCall {
    return { name: "say", args: { text: this.asReceived(to, text), in_reply_to: inReplyTo } };
  }

  override asReceived(to: string, text: string): string {
    return `@${to} ${text}`;
  }

  badSends(to: string): ToolCall[] {
    return [
      {},
      { text: [`@${to}`] },
      { text: `@${to} x`, channel: "no spaces" },
      { text: `@${to} x`, action: "yes" },
      { text: `@${to} ${"x".repeat(4000)}` },
      { text: `@${to} x`, in_reply_to: 999_999 },
    ].map((args) => ({ name: "say", args }));
  }

  recalling(): ToolCall {
    return { name: "history", args: {} };
  }

  freeze(): void {
    this.server.signal("SIGSTOP");
  }

  async crash(): Promise<void> {
    await this.server.kill();
    await this.serve();
  }
}
