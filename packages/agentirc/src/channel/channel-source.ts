import type { IncomingMessage } from "node:http";
import type { AgentActivity } from "@partyline/core/clients/hook-protocol";
import { type Connection, Link } from "@partyline/core/host/link";
import type { Source, SourceContext } from "@partyline/core/host/source";
import type { Mail } from "@partyline/core/inbox/mail";
import { ReceiptOutbox } from "@partyline/core/inbox/receipt-outbox";
import type { Receipt } from "@partyline/core/inbox/states";
import { isoTime } from "@partyline/core/text/format";
import { agentircSpecs } from "@partyline/core/tools/specs/agentirc";
import type { Output, Tool } from "@partyline/core/tools/tool";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { CARRIED_META, CaughtUpEvent, eventIdOf, MailEvent } from "../delivery/protocol.ts";
import { partiesTo, refOf } from "../lines/line.ts";
import { ServerApi, type ServerSettings } from "./server-api.ts";

/** A line is 4000 characters. A stream whose event outgrows this is not one of ours. */
const MAX_EVENT_LENGTH = 1024 * 1024;

/** Offers a server's tools to one agent, and feeds its inbox the lines that address it. */
export class ChannelSource implements Source {
  readonly tools: Tool[] = agentircSpecs.map((spec) => ({
    spec,
    run: (args, { signal }) => this.#forward(spec.name, args, signal),
  }));
  name?: string;
  readonly #context: SourceContext;
  readonly #api: ServerApi;
  readonly #link: Link<Connection>;
  readonly #receipts: ReceiptOutbox;
  #lastEventId = "";
  #activity?: AgentActivity;
  #isTelling = false;

  constructor(settings: ServerSettings, context: SourceContext) {
    this.#context = context;
    this.#api = new ServerApi(settings);
    this.#receipts = new ReceiptOutbox(context.clock, (batch) => this.#api.sendReceipts(batch));
    this.#link = new Link({
      ...context,
      peer: `AgentIRC at ${settings.server}`,
      remedy: "Check that the server is running, and --url.",
      connect: (signal) => this.#connect(signal),
    });
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#link.run(signal);
  }

  async ready(signal: AbortSignal): Promise<undefined> {
    await this.#link.connection(signal);
    await this.#receipts.flushBriefly();
  }

  record(receipt: Receipt, ids: string[]): Promise<void> {
    return this.#receipts.record(receipt, ids);
  }

  noteActivity(activity: AgentActivity): void {
    this.#activity = activity;
    void this.#tellActivity();
  }

  close(): Promise<void> {
    return this.#receipts.flush();
  }

  /** One request at a time, so that the newest wins. If it is lost, the next connection tells it. */
  async #tellActivity(): Promise<void> {
    const activity = this.#activity;
    if (!activity || this.#isTelling) return;
    this.#isTelling = true;
    await this.#api.sendActivity(activity).catch(() => {});
    this.#isTelling = false;
    if (activity !== this.#activity) await this.#tellActivity();
  }

  async #forward(
    name: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<Output> {
    const { inbox } = this.#context;
    const answered = args.in_reply_to ?? args.reply_to;
    if (answered !== undefined) inbox.confirm([String(answered)]);
    await this.#link.connection(signal);
    const { content, isError, _meta } = await this.#api.callTool(name, args, signal);
    const handover = inbox.carry(_meta?.[CARRIED_META] ?? []);
    return { blocks: content.map(({ text }) => text), isError, handover };
  }

  async #connect(signal: AbortSignal): Promise<Connection> {
    const stream = await this.#api.openStream(this.#lastEventId, signal);
    this.#context.inbox.beginBacklog();
    return { closed: this.#follow(stream, signal).catch((error) => error) };
  }

  async #follow(stream: IncomingMessage, signal: AbortSignal): Promise<void> {
    const parser = createParser({
      maxBufferSize: MAX_EVENT_LENGTH,
      onEvent: (event) => this.#receive(event),
      onError: (error) => stream.destroy(error),
    });
    for await (const text of stream.setEncoding("utf8")) {
      parser.feed(text);
      // While we do not read, the mail waits in the server's database.
      await this.#context.inbox.room(signal);
    }
  }

  #receive({ event, data }: EventSourceMessage): void {
    const { inbox } = this.#context;
    if (event === "caught_up") {
      this.name = CaughtUpEvent.parse(JSON.parse(data)).nick;
      inbox.endBacklog();
      void this.#tellActivity();
    }
    if (event !== "mail") return;
    const mail = MailEvent.parse(JSON.parse(data));
    inbox.add(mailOf(mail));
    this.#lastEventId = eventIdOf(mail.line);
  }
}

function mailOf({ line, offeredAt }: MailEvent): Mail {
  const { id, channel, nick, kind, text, at } = line;
  const { ref: ask, reply_to } = refOf(line);
  const where = partiesTo(channel) ? { private: true } : { channel };
  return {
    id: String(id),
    content: ask
      ? `${kind === "approve" ? "approved" : "denied"} ask #${ask}${text && `: ${text}`}`
      : text,
    meta: {
      event: ask ? "decision" : "message",
      from: nick,
      ...where,
      kind,
      ask,
      in_reply_to: reply_to,
      sent_at: isoTime(at),
    },
    addressed: true,
    storedAt: at,
    offeredAt: offeredAt ?? undefined,
  };
}
