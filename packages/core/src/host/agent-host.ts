import type { Readable, Writable } from "node:stream";
import type { Log } from "../command/log.ts";
import { CHANNEL_CAPABILITY } from "../events/channel-event.ts";
import { Inbox } from "../inbox/inbox.ts";
import { inboxTool } from "../inbox/inbox-tool.ts";
import type { WakePolicy } from "../inbox/mail.ts";
import { Pusher } from "../inbox/pusher.ts";
import { instructionsWithPolicy } from "../policy/notice.ts";
import { counted } from "../text/format.ts";
import { atMost, type Clock } from "../time/clock.ts";
import { Refusal } from "../tools/refusal.ts";
import { inboxSpec } from "../tools/specs/inbox.ts";
import type { CallContext } from "../tools/tool.ts";
import { Toolbox, type ToolResult } from "../tools/toolbox.ts";
import { Calls } from "./calls.ts";
import { PERMISSION_CAPABILITY, PERMISSION_REQUEST } from "./permission-prompts.ts";
import {
  failure,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  negotiateVersion,
  RequestId,
  success,
  unknownMethod,
} from "./protocol.ts";
import type { Source, SourceContext } from "./source.ts";
import { type Incoming, StdioTransport } from "./stdio-transport.ts";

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
  readonly source: Source;
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #greeting: object;
  readonly #transport: StdioTransport;
  readonly #calls: Calls;
  readonly #toolbox: Toolbox<CallContext>;
  readonly #pushing = new AbortController();
  readonly #life = new AbortController();
  #initialized = false;
  #countedThrough = 0;

  constructor(options: HostOptions, { input, output, clock }: Surroundings) {
    const { info, instructions, wake, allowFrom, inboxBytes, wording, log } = options;
    this.#clock = clock;
    this.#log = log;
    this.#calls = new Calls(clock);
    this.#transport = new StdioTransport(input, output);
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
    this.#greeting = {
      serverInfo: info,
      capabilities: {
        tools: {},
        experimental: {
          [CHANNEL_CAPABILITY]: {},
          ...(this.source.prompts && { [PERMISSION_CAPABILITY]: {} }),
        },
      },
      instructions: fullInstructions(instructions),
    };
  }

  /** Serves the client. `onInitialized` runs when the client turns out to be more than a probe. */
  async start(onInitialized: () => void): Promise<void> {
    await this.source.open?.();
    this.#transport.start(({ id, method, params }) => {
      if (id === undefined) this.#hear(method, params, onInitialized);
      else this.#answer(id, method, params).catch((error) => this.#answerFault(id, error));
    });
  }

  /** Resolves within 300 ms, even if the client has stopped reading and the broker is frozen. */
  async stop(): Promise<void> {
    this.#pushing.abort();
    await this.#calls.end(FINISH_CALLS_MS);
    this.#life.abort();
    const lastAnswers = new Promise(setImmediate)
      .then(() => this.#transport.drained())
      .then(() => this.#calls.abortAll());
    await atMost(
      this.#clock,
      SAY_GOODBYE_MS,
      Promise.allSettled([this.source.close(), lastAnswers]),
    );
  }

  async #answer(id: RequestId, method: string, params: Incoming["params"]): Promise<void> {
    const transport = this.#transport;
    const answer = (result: object) => transport.send(success(id, result));
    const { name, protocolVersion } = params;
    switch (method) {
      case "initialize":
        return answer({ protocolVersion: negotiateVersion(protocolVersion), ...this.#greeting });
      case "ping":
        return answer({});
      case "tools/list":
        return answer({ tools: this.#toolbox.list() });
      case "tools/call":
        if (typeof name !== "string")
          return transport.send(failure(id, INVALID_PARAMS, "Name the tool in params.name."));
        this.source.prompts?.toolCalled();
        return this.#calls.run(
          id,
          (signal) => this.#toolbox.call(name, params.arguments, { signal }),
          (result) => answer(this.#withMailCount(name, result)),
        );
      default:
        return transport.send(unknownMethod(id));
    }
  }

  /** A bug costs one request, and not the agent's mail. */
  #answerFault(id: RequestId, err: unknown): void {
    this.#log.error({ err }, "a request failed");
    this.#calls.cancel(id);
    void this.#transport.send(failure(id, INTERNAL_ERROR, "The server failed. Its log says why."));
  }

  #hear(method: string, params: Incoming["params"], onInitialized: () => void): void {
    if (method === PERMISSION_REQUEST)
      this.source.prompts?.open(params, (verdict) => this.#transport.send(verdict));
    if (method === "notifications/cancelled") {
      const id = RequestId.safeParse(params.requestId).data;
      if (id !== undefined) this.#calls.cancel(id);
    }
    if (method !== "notifications/initialized" || this.#initialized || this.#pushing.signal.aborted)
      return;
    this.#initialized = true;
    this.#startDelivery();
    onInitialized();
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
