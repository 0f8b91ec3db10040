import type { CommandLine, Sandbox } from "../processes/sandbox.ts";
import { NatsServer } from "../programs/nats-server.ts";
import { Network, type ToolCall } from "./network.ts";

/** Each agent hears the subject `agents.NAME`. */
export class NatsNetwork extends Network {
  readonly server: NatsServer;

  static async start(sandbox: Sandbox): Promise<NatsNetwork> {
    return new NatsNetwork(sandbox, await NatsServer.start(sandbox));
  }

  private constructor(sandbox: Sandbox, server: NatsServer) {
    super(sandbox);
    this.server = server;
  }

  async commandLine(name: string): Promise<CommandLine> {
    const args = ["--name", name, "--subscribe", `agents.${name}`, "--nats", this.server.url];
    return { command: "nats-channel-mcp", args, user: name };
  }

  sending(to: string, text: string, inReplyTo?: string): ToolCall {
    return { name: "reply", args: { to: `agents.${to}`, text, in_reply_to: inReplyTo } };
  }

  badSends(to: string): ToolCall[] {
    return [
      { to: `agents.${to}` },
      { to: `agents.${to}`, text: 7 },
      { to: `agents.${to} extra`, text: "x" },
      { to: `x 0\r\n\r\nPUB agents.${to}`, text: "x" },
      { to: "agents.*", text: "x" },
      { text: "x" },
    ].map((args) => ({ name: "reply", args }));
  }

  freeze(): void {
    this.server.child.signal("SIGSTOP");
  }

  async crash(): Promise<void> {
    await this.server.child.kill();
    await this.server.start();
  }
}
