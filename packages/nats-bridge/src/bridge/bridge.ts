import { Link } from "@partyline/core/host/link";
import type { Source, SourceContext } from "@partyline/core/host/source";
import { isoTime } from "@partyline/core/text/format";
import { randomId } from "@partyline/core/text/ids";
import { SECOND } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import { replySpec } from "@partyline/core/tools/specs/nats";
import { text, tool } from "@partyline/core/tools/tool";
import { type Inbound, mailOf } from "../messages/message.ts";
import type { ServerConnection } from "../server/connection.ts";
import { covers, subjectFault } from "../subjects/subject.ts";

const PUBLISH_MS = 4.5 * SECOND;

export interface BridgeSettings {
  name: string;
  patterns: readonly string[];
  url: string;
}

/** Feeds an inbox from NATS subjects, and publishes the agent's replies. */
export class Bridge implements Source {
  readonly tools = [
    tool(replySpec, async ({ to, text: body, in_reply_to }, { signal }) => {
      const fault = subjectFault(to) ?? (to.startsWith("$") ? "is a system subject" : undefined);
      if (fault) throw new Refusal("bad_input", `to: the subject ${fault}.`, "Nothing was sent.");
      const { inbox, clock } = this.#context;
      if (in_reply_to) inbox.confirm([in_reply_to]);
      const deadline = clock.now() + PUBLISH_MS;
      const connection = await this.#link.connection(signal);
      const message = {
        subject: to,
        text: body,
        from: this.#settings.name,
        inReplyTo: in_reply_to,
      };
      await connection.publish(message, deadline - clock.now());
      return text(`published to ${to}`);
    }),
  ];
  readonly #settings: BridgeSettings;
  readonly #context: SourceContext;
  readonly #link: Link<ServerConnection>;
  #lostAt?: number;

  constructor(settings: BridgeSettings, context: SourceContext) {
    this.#settings = settings;
    this.#context = context;
    this.#link = new Link({
      ...context,
      peer: `NATS at ${settings.url.replace(/^(\w+:\/\/)?.*@/, "$1")}`,
      remedy: "Check that the server is running, and --nats.",
      connect: () => this.#connect(),
    });
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#link.run(signal);
  }

  async ready(signal: AbortSignal): Promise<void> {
    await this.#link.connection(signal);
  }

  async close(): Promise<void> {
    await this.#link.current?.close();
  }

  async #connect(): Promise<ServerConnection> {
    const { url, name, patterns } = this.#settings;
    const { clock } = this.#context;
    // Loaded late, so that `initialize` is answered without it.
    const { ServerConnection } = await import("../server/connection.ts");
    const connection = await ServerConnection.open(url, name, clock);
    try {
      for (const pattern of patterns) {
        connection.subscribe(pattern, (message) => this.#receive(pattern, message));
      }
      await connection.flush();
    } catch (error) {
      await connection.close();
      throw error;
    }
    this.#reportOutage();
    void connection.closed.then(() => {
      this.#lostAt = clock.now();
    });
    return connection;
  }

  #receive(pattern: string, message: Inbound): void {
    const { name, patterns } = this.#settings;
    if (message.from === name) return;
    // The server sends a copy for each pattern that matches. The first pattern's copy counts.
    if (patterns.find((each) => covers(each, message.subject)) !== pattern) return;
    this.#context.inbox.add(mailOf(randomId("msg"), message));
  }

  #reportOutage(): void {
    if (this.#lostAt === undefined) return;
    const [since, until] = [this.#lostAt, this.#context.clock.now()].map(isoTime);
    this.#context.inbox.notify(
      "gap",
      `NATS was out of reach from ${since} to ${until}. What was published then was missed.`,
      { reason: "disconnected", since, until },
    );
  }
}
