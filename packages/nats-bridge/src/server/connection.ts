import { messageOf } from "@partyline/core/text/format";
import { type Clock, SECOND, within } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import { connect, headers, type Msg, type NatsConnection } from "nats";
import type { Inbound, Outbound } from "../messages/message.ts";

const CONNECT_MS = 3 * SECOND;
const PING_INTERVAL_MS = 10 * SECOND;

const FROM_HEADER = "x-from";
const IN_REPLY_TO_HEADER = "x-in-reply-to";

/** One connection to a NATS server. It does not reconnect: the link makes a new one. */
export class ServerConnection {
  readonly closed: Promise<unknown>;
  readonly #nats: NatsConnection;
  readonly #clock: Clock;

  static async open(url: string, name: string, clock: Clock): Promise<ServerConnection> {
    // The client's own reconnect would buffer publishes, and send them after we reported failure.
    const nats = await connect({
      servers: url,
      name,
      reconnect: false,
      timeout: CONNECT_MS,
      pingInterval: PING_INTERVAL_MS,
    });
    return new ServerConnection(nats, clock);
  }

  private constructor(nats: NatsConnection, clock: Clock) {
    this.#nats = nats;
    this.#clock = clock;
    this.closed = nats.closed();
  }

  subscribe(pattern: string, receive: (message: Inbound) => void): void {
    this.#nats.subscribe(pattern, {
      callback(error, message) {
        if (!error) receive(inboundOf(message));
      },
    });
  }

  /** Resolves once the server has handled everything that was sent before. */
  flush(timeoutMs = CONNECT_MS): Promise<void> {
    const lost = this.closed.then(() => Promise.reject(new Error("the connection was lost")));
    const flushed = Promise.race([this.#nats.flush(), lost]);
    return within(this.#clock, timeoutMs, flushed, () => new Error("the server did not answer"));
  }

  async publish({ subject, text, from, inReplyTo }: Outbound, timeoutMs: number): Promise<void> {
    const sent = headers();
    sent.set(FROM_HEADER, from);
    if (inReplyTo) sent.set(IN_REPLY_TO_HEADER, inReplyTo);
    try {
      this.#nats.publish(subject, text, { headers: sent });
    } catch (error) {
      throw new Refusal(
        "bad_input",
        `NATS cannot take it: ${messageOf(error)}.`,
        "Nothing was sent.",
      );
    }
    await this.flush(timeoutMs).catch((error) => {
      throw new Refusal(
        "outcome_unknown",
        `The message was not confirmed: ${messageOf(error)}.`,
        "It may still arrive. Send it again if a repeat would do no harm.",
      );
    });
  }

  close(): Promise<void> {
    return this.#nats.close();
  }
}

function inboundOf({ subject, data, reply, headers }: Msg): Inbound {
  return {
    subject,
    payload: data,
    replyTo: reply || undefined,
    from: headers?.get(FROM_HEADER) || undefined,
    inReplyTo: headers?.get(IN_REPLY_TO_HEADER) || undefined,
  };
}
