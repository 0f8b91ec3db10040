import type { Readable, Writable } from "node:stream";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Log } from "../command/log.ts";
import { CHANNEL_CAPABILITY } from "../events/channel-event.ts";
import { Inbox } from "../inbox/inbox.ts";
import { inboxTool } from "../inbox/inbox-tool.ts";
import type { WakePolicy } from "../inbox/mail.ts";
import { Pusher } from "../inbox/pusher.ts";
import { jsonLine } from "../ipc/lines.ts";
import { instructionsWithPolicy } from "../policy/notice.ts";
import { counted } from "../text/format.ts";
import { Changes } from "../time/changes.ts";
import { atMost, type Clock } from "../time/clock.ts";
import { Refusal } from "../tools/refusal.ts";
import { inboxSpec } from "../tools/specs/inbox.ts";
import type { CallContext } from "../tools/tool.ts";
import { Toolbox, type ToolResult } from "../tools/toolbox.ts";
import { Handovers } from "./handovers.ts";
import { PERMISSION_CAPABILITY, PERMISSION_REQUEST } from "./permission-prompts.ts";
import type { Source, SourceContext } from "./source.ts";
import { StdioTransport } from "./stdio-transport.ts";

/** Clients kill a server about 500 ms after asking it to stop. Together these stay well below. */
const FINISH_CALLS_MS = 100;
const SAY_GOODBYE_MS = 200;

const HOW_TO_CONFIRM =
  "Messages arrive as <channel> events or through the inbox tool. Confirm each event that you " +
  "read: pass its message_id as in_reply_to when you answer, or else to inbox as seen. " +
  "Call inbox whenever you are told of unseen messages.";

export interface HostOptions {
  info: { name: string; version: string };
  /** The server's own instructions, which follow the policy's. */
  instructions: string;
  wake: WakePolicy;
  allowFrom?: readonly string[];
  inboxBytes?: number;
  wording?: (refusal: Refusal) => string;
  log: Log;
  openSource(context: SourceContext): Source;
}

export interface Surroundings {
  input: Readable;
  output: Writable;
  clock: Clock;
}

/** The whole of a server's `instructions`, given its own part. */
export function fullInstructions(own: string): string {
  return instructionsWithPolicy(HOW_TO_CONFIRM, own);
}

/** One agent's MCP server: a source, its inbox, and the client at the other end of the pipes. */
export class AgentHost {
  readonly inbox: Inbox;
  readonly #clock: Clock;
  readonly source: Source;
  readonly #server: Server;
  readonly #transport: StdioTransport;
  readonly #handovers: Handovers;
  readonly #toolbox: Toolbox<CallContext>;
  readonly #callEnded: Changes;
  readonly #pushing = new AbortController();
  readonly #life = new AbortController();
  #initialized = false;
  #callsRunning = 0;
  #countedThrough = 0;

  constructor(options: HostOptions, { input, output, clock }: Surroundings) {
    const { info, instructions, wake, allowFrom, inboxBytes, wording, log } = options;
    this.#clock = clock;
    this.#callEnded = new Changes(clock);
    this.#handovers = new Handovers(clock);
    this.#transport = new StdioTransport(input, output, this.#handovers);
    this.inbox = new Inbox({
      clock,
      wake,
      allowFrom,
      capacityBytes: inboxBytes,
      record: (receipt, ids) => this.source.record?.(receipt, ids),
    });
    this.source = options.openSource({ inbox: this.inbox, clock, log });
    const ready = (signal: AbortSignal) => this.source.ready(signal);
    this.#toolbox = new Toolbox({
      tools: [...this.source.tools, inboxTool({ inbox: this.inbox, clock, ready })],
      admit: () => this.#requireInitialized(),
      wording,
      report: (err) => log.error({ err }, "a tool failed"),
    });
    // With no handler for `server/discover`, newer clients fall back to the protocol with channels.
    this.#server = new Server(info, {
      capabilities: {
        tools: {},
        experimental: {
          [CHANNEL_CAPABILITY]: {},
          ...(this.source.prompts && { [PERMISSION_CAPABILITY]: {} }),
        },
      },
      instructions: fullInstructions(instructions),
    });
  }

  /** Serves the client. `onInitialized` runs when the client turns out to be more than a probe. */
  async start(onInitialized: () => void): Promise<void> {
    await this.source.open?.();
    this.#server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: this.#toolbox.list() }));
    this.#server.setRequestHandler(CallToolRequestSchema, async ({ params }, request) => {
      const { signal, requestId } = request;
      this.#callsRunning++;
      this.source.prompts?.toolCalled();
      const { result, handover } = await this.#toolbox.call(params.name, params.arguments, {
        signal,
      });
      this.#callsRunning--;
      this.#callEnded.announce();
      if (handover) this.#handovers.follow(requestId, handover, signal);
      return signal.aborted ? result : this.#withMailCount(params.name, result);
    });
    this.#server.fallbackNotificationHandler = async ({ method, params }) => {
      if (method !== PERMISSION_REQUEST) return;
      this.source.prompts?.open(params, (verdict) => this.#transport.write(jsonLine(verdict)));
    };
    this.#server.oninitialized = () => {
      if (this.#initialized || this.#pushing.signal.aborted) return;
      this.#initialized = true;
      this.#startDelivery();
      onInitialized();
    };
    await this.#server.connect(this.#transport);
  }

  /** Resolves within 300 ms, even if the client has stopped reading and the broker is frozen. */
  async stop(): Promise<void> {
    this.#handovers.end();
    this.#pushing.abort();
    const { signal } = this.#life;
    await this.#callEnded.until(() => this.#callsRunning === 0, {
      signal,
      timeoutMs: FINISH_CALLS_MS,
    });
    this.#life.abort();
    const lastAnswers = new Promise(setImmediate).then(() => this.#server.close());
    await atMost(
      this.#clock,
      SAY_GOODBYE_MS,
      Promise.allSettled([this.source.close(), lastAnswers]),
    );
  }

  #startDelivery(): void {
    const pusher = new Pusher({
      inbox: this.inbox,
      clock: this.#clock,
      write: (frames) => this.#transport.write(frames),
      written: (ids) => this.source.written?.(ids),
    });
    // Neither rejects but for a bug, and then a crash is better than a process that lives on deaf.
    void pusher.run(this.#pushing.signal);
    void this.source.run(this.#life.signal);
  }

  #requireInitialized(): void {
    if (this.#initialized) return;
    throw new Refusal(
      "not_initialized",
      "The MCP handshake is not finished.",
      "Send notifications/initialized first.",
    );
  }

  /** Until pushes are known to arrive, every result is a chance to mention new mail. */
  #withMailCount(toolName: string, result: ToolResult): ToolResult {
    const { inbox } = this;
    const since = this.#countedThrough;
    this.#countedThrough = inbox.lastOrder;
    if (inbox.proven || toolName === inboxSpec.name || since === inbox.lastOrder) return result;
    const count = inbox.pressing().filter((entry) => entry.order > since).length;
    if (count === 0) return result;
    const text = `You have ${counted(count, "new unseen message")}. Call inbox to read.`;
    return { ...result, content: [...result.content, { type: "text", text }] };
  }
}
