import type { NatsConnection } from "nats";
import { type Abilities, Agent } from "../clients/agent.ts";
import { natsClient } from "../clients/nats-client.ts";
import type { CommandLine, Sandbox } from "../processes/sandbox.ts";
import { NatsServer, type NatsServerOptions } from "../programs/nats-server.ts";
import { Network, type ToolCall } from "./network.ts";

export interface NatsNetworkOptions extends NatsServerOptions {
  /** Given to every agent. */
  flags?: readonly string[];
}

/** An agent that joins hears the subject `agents.NAME`. */
export class NatsNetwork extends Network {
  readonly server: NatsServer;
  readonly #flags: readonly string[];

  static async start(sandbox: Sandbox, options: NatsNetworkOptions = {}): Promise<NatsNetwork> {
    return new NatsNetwork(sandbox, await NatsServer.start(sandbox, options), options.flags);
  }

  constructor(sandbox: Sandbox, server: NatsServer, flags: readonly string[] = []) {
    super(sandbox);
    this.server = server;
    this.#flags = flags;
  }

  async commandLine(name: string, flags = ["--subscribe", `agents.${name}`]): Promise<CommandLine> {
    const args = ["--name", name, "--nats", this.server.url, ...this.#flags, ...flags];
    return { command: "nats-channel-mcp", args, user: name };
  }

  /** Starts an agent with flags of the test's choice, which may well keep it from receiving. */
  async launch(name: string, flags?: string[], abilities?: Abilities): Promise<Agent> {
    return Agent.start(this.sandbox, await this.commandLine(name, flags), abilities);
  }

  /** Starts an agent on these subjects, and waits until it hears them. */
  async subscriber(name: string, subjects: string[], ...flags: string[]): Promise<Agent> {
    const subscriptions = subjects.flatMap((subject) => ["--subscribe", subject]);
    const agent = await this.launch(name, [...subscriptions, ...flags]);
    await this.online(agent);
    return agent;
  }

  /** Some other program on the same server. */
  outsider(): Promise<NatsConnection> {
    return natsClient(this.sandbox, { servers: this.server.url });
  }

  override async online(agent: Agent): Promise<void> {
    await agent.server.logs('"msg":"receiving"');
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

  recalling(name: string): ToolCall | undefined {
    if (!this.#flags.includes("--jetstream")) return undefined;
    return { name: "replay", args: { subject: `agents.${name}` } };
  }

  freeze(): void {
    this.server.child.signal("SIGSTOP");
  }

  crash(): Promise<void> {
    return this.server.restart();
  }
}
