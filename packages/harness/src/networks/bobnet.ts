import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive } from "@partyline/core/clients/hook-protocol";
import * as z from "zod";
import type { CommandLine, Sandbox } from "../processes/sandbox.ts";
import { Network, type ToolCall } from "./network.ts";

const Address = z.object({ pid: z.int(), socket: z.string() });

/** The agents share a state directory and nothing else. The first of them starts the daemon. */
export class BobnetNetwork extends Network {
  readonly home: string;

  static async start(sandbox: Sandbox): Promise<BobnetNetwork> {
    return new BobnetNetwork(sandbox);
  }

  private constructor(sandbox: Sandbox) {
    super(sandbox);
    this.home = sandbox.path("bobnet");
    // The daemon detaches from the agent that starts it, so the sandbox does not know of it.
    sandbox.onClose(() => this.signalDaemon("SIGKILL"));
  }

  get daemon(): z.infer<typeof Address> | undefined {
    const path = join(this.home, "daemon.json");
    return existsSync(path) ? Address.parse(JSON.parse(readFileSync(path, "utf8"))) : undefined;
  }

  async commandLine(name: string): Promise<CommandLine> {
    const env = { BOBNET_HOME: this.home, BOBNET_NAME: name, BOBNET_AUTO_REGISTER: "1" };
    return { command: "bobnet-mcp", env, user: name };
  }

  sending(to: string, body: string, inReplyTo?: string): ToolCall {
    return {
      name: inReplyTo ? "reply" : "send_message",
      args: { to, body, in_reply_to: inReplyTo },
    };
  }

  badSends(to: string): ToolCall[] {
    return [
      { name: "send_message", args: { to } },
      { name: "send_message", args: { to, body: 7 } },
      { name: "send_message", args: { to, body: "" } },
      { name: "send_message", args: { to, body: `${"😀".repeat(32_768)}!` } },
      { name: "send_message", args: { body: "x" } },
      { name: "reply", args: { to, body: "x" } },
    ];
  }

  freeze(): void {
    this.signalDaemon("SIGSTOP");
  }

  async crash(): Promise<void> {
    this.signalDaemon("SIGKILL");
  }

  signalDaemon(signal: NodeJS.Signals): void {
    const pid = this.daemon?.pid;
    if (pid !== undefined && isAlive(pid)) process.kill(pid, signal);
  }
}
