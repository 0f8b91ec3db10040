import { Link } from "@partyline/core/host/link";
import type { Source, SourceContext } from "@partyline/core/host/source";
import { ReceiptOutbox } from "@partyline/core/inbox/receipt-outbox";
import type { Receipt } from "@partyline/core/inbox/states";
import { SECOND } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import { defaultLogPath } from "../home/temp-paths.ts";
import { notRegistered } from "../peers/not-registered.ts";
import type { Operation, Peer, Push, RequestOf, ResultOf } from "../wire/protocol.ts";
import { type DaemonConnection, Unanswered } from "./daemon-connection.ts";
import { joinedEvent, leftEvent, mailOf, skippedEvent } from "./events.ts";
import { reachDaemon } from "./reach-daemon.ts";
import type { Profile, Settings } from "./settings.ts";
import { bobnetTools } from "./tools.ts";

/** How long a call goes on trying while a daemon starts, or dies and is replaced. */
const CALL_MS = 20 * SECOND;

const MAX_CWD_LENGTH = 1024;

/** One agent on BobNet. It keeps its name and its mail flowing across the deaths of daemons. */
export class Replicant implements Source {
  readonly tools;
  readonly #settings: Settings;
  readonly #context: SourceContext;
  readonly #link: Link<DaemonConnection>;
  readonly #receipts: ReceiptOutbox;
  readonly #cwd = process.cwd().slice(0, MAX_CWD_LENGTH);
  #self?: Peer;
  /** The connection on which we hold our name. It is set before the link has it. */
  #registeredOn?: DaemonConnection;

  constructor(settings: Settings, context: SourceContext) {
    this.#settings = settings;
    this.#context = context;
    this.tools = bobnetTools(this, context.inbox);
    this.#link = new Link({
      ...context,
      peer: "the BobNet daemon",
      remedy: `Its log is ${defaultLogPath()}.`,
      connect: (signal) => this.#connect(signal),
    });
    this.#receipts = new ReceiptOutbox(context.clock, async (batch) => {
      await this.#registeredOn?.request("receipts", { batch });
    });
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#link.run(signal);
  }

  async ready(signal: AbortSignal): Promise<undefined> {
    if (this.#self || this.#settings.autoRegister) await this.#link.connection(signal);
    if (!this.#self) throw notRegistered();
    await this.#receipts.flushBriefly();
  }

  record(receipt: Receipt, ids: string[]): Promise<void> {
    return this.#receipts.record(receipt, ids);
  }

  async close(): Promise<void> {
    await this.#receipts.flush();
    await this.#registeredOn?.request("leave", {});
  }

  register(given: Profile, signal: AbortSignal): Promise<Peer> {
    return this.#withDaemon(signal, (connection) => {
      // The configured defaults are for joining. An update changes only what it names.
      const profile = this.#self ? given : { ...this.#settings.profile, ...given };
      return this.#register(connection, profile);
    });
  }

  request<Op extends Operation>(
    op: Op,
    args: RequestOf<Op>,
    signal: AbortSignal,
  ): Promise<ResultOf<Op>> {
    return this.#withDaemon(signal, (connection) => connection.request(op, args));
  }

  /** Every operation is safe to repeat, so one that gets no answer is sent again. */
  async #withDaemon<Result>(
    signal: AbortSignal,
    call: (connection: DaemonConnection) => Promise<Result>,
  ): Promise<Result> {
    const { clock } = this.#context;
    const deadline = clock.now() + CALL_MS;
    let unanswered: Unanswered | undefined;
    do {
      try {
        return await call(await this.#link.connection(signal, deadline - clock.now()));
      } catch (error) {
        if (error instanceof Unanswered) unanswered = error;
        else if (!unanswered) throw error;
        else break;
      }
    } while (clock.now() < deadline && !signal.aborted);
    throw new Refusal(
      "outcome_unknown",
      `The call was not confirmed: ${unanswered.message}.`,
      `It may have been carried out. The daemon's log is ${defaultLogPath()}.`,
    );
  }

  async #connect(signal: AbortSignal): Promise<DaemonConnection> {
    const connection = await reachDaemon(this.#context.clock, signal);
    let paused = false;
    connection.onPush = async (push) => {
      const { inbox } = this.#context;
      this.#receive(push);
      if (paused || inbox.hasRoom) return;
      paused = true;
      const setFlow = (on: boolean) =>
        connection.request("flow", { on }).catch(() => connection.close());
      void setFlow(false);
      await inbox.room(signal);
      paused = false;
      if (!signal.aborted) void setFlow(true);
    };
    try {
      if (this.#self) await this.#resume(connection, this.#self);
      else if (this.#settings.autoRegister) await this.#registerByItself(connection);
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  async #registerByItself(connection: DaemonConnection): Promise<void> {
    const { profile } = this.#settings;
    const { name } = await this.#register(connection, { ...profile, orNumbered: true });
    if (profile.name === undefined || name === profile.name) return;
    this.#context.inbox.notify("renamed", `${profile.name} is in use, so you are ${name}.`, {
      name,
    });
  }

  async #resume(connection: DaemonConnection, self: Peer): Promise<void> {
    const { name, purpose, expertise } = self;
    try {
      await this.#register(connection, { name, purpose, expertise, resume: self });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "name_in_use") throw error;
      this.#self = undefined;
      this.#registeredOn = undefined;
      const content = `Another agent took the name ${name} while the daemon was away. Call register for a new one.`;
      this.#context.inbox.notify("name_lost", content, { name });
    }
  }

  async #register(connection: DaemonConnection, request: RequestOf<"register">): Promise<Peer> {
    const self = await connection.request("register", { ...request, cwd: this.#cwd });
    this.#self = self;
    if (this.#registeredOn === connection) return self;
    this.#registeredOn = connection;
    // The daemon sends all that it holds as unseen, so it must first hear what has been seen.
    await this.#receipts.flush();
    this.#context.inbox.beginBacklog();
    await connection.request("flow", { on: true });
    this.#context.log.info({ name: self.name }, "registered");
    return self;
  }

  #receive(push: Push): void {
    const { inbox } = this.#context;
    if (push.push === "mail") inbox.add(mailOf(push.message, push.offeredAt));
    else if (push.push === "caught_up") inbox.endBacklog();
    else if (push.push === "joined") inbox.mention(joinedEvent(push.peer));
    else if (push.push === "left") inbox.mention(leftEvent(push.peer, push.reason, push.at));
    else inbox.mention(skippedEvent(push.count));
  }
}
