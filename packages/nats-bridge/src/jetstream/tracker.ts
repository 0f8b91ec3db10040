import { Changes } from "@partyline/core/time/changes";
import { SECOND } from "@partyline/core/time/clock";
import type { ServerConnection } from "../server/connection.ts";
import type { ConsumerState, StreamState } from "../server/jetstream-api.ts";
import { covers } from "../subjects/subject.ts";
import type { Bookmark } from "./bookmark.ts";
import type { Delivery } from "./delivery.ts";
import type { Durable } from "./durable.ts";
import { describeGap, type Gap } from "./gap.ts";
import { Position, type Sighting } from "./position.ts";
import { isCovered } from "./stream.ts";
import type { Surroundings } from "./subscription.ts";

/** When to look at the server: always, soon after an ack, and at once after an advisory. */
const CHECK_EVERY_MS = 30 * SECOND;
const CHECK_AFTER_ACK_MS = 250;
const CHECK_AFTER_ADVISORY_MS = 25;

/** Keeps the server's side of one subscription in place, and tells the agent what was lost there. */
export class Tracker {
  readonly #pattern: string;
  readonly #durable: Durable;
  readonly #around: Surroundings;
  readonly #position: Position;
  readonly #schedule: Changes;
  #checkAt = 0;
  #inUse?: ConsumerState;
  #stored?: Bookmark;
  #checkEveryMs = CHECK_EVERY_MS;
  /** Found while setting up, which a process also does before it may tell its agent anything. */
  #upset?: "stream_recreated" | "uncovered";

  constructor(pattern: string, durable: Durable, around: Surroundings) {
    this.#pattern = pattern;
    this.#durable = durable;
    this.#around = around;
    this.#position = new Position(around.isQueueMember);
    this.#schedule = new Changes(around.clock);
  }

  /** Makes the stream capture our subject, and finds or makes the durable. */
  async setUp(connection: ServerConnection, signal: AbortSignal): Promise<ConsumerState> {
    signal.throwIfAborted();
    const position = this.#position;
    const { state, widened } = await this.#around.stream.cover(connection, this.#pattern, signal);
    const loading = this.#loadBookmark(connection, state);
    // A durable that exists is worth more than its bookmark. A new one must not start without it.
    await loading.catch(() => {});
    if (widened && position.bookmark) this.#upset ??= "uncovered";
    const enter = (hasDurable: boolean) => {
      if (position.enter(state, hasDurable)) this.#upset = "stream_recreated";
    };
    this.#inUse = await this.#durable.ensure(connection.jetstream, state, async () => {
      if (!position.bookmark) await loading;
      enter(false);
      return position.bookmark && { seq: position.bookmark.next };
    });
    enter(true);
    // Other subjects' messages must be passed before they expire, or they would count as a gap.
    this.#checkEveryMs = Math.min(CHECK_EVERY_MS, (state.retentionMs || CHECK_EVERY_MS * 3) / 3);
    return this.#inUse;
  }

  received(delivery: Delivery): void {
    if (this.#position.received(delivery)) this.#checkWithin(CHECK_AFTER_ACK_MS);
  }

  noteProgress(): void {
    this.#checkWithin(CHECK_AFTER_ACK_MS);
  }

  /** Reports gaps and moves the bookmark. Resolves false if `setUp` is needed again. */
  async check(connection: ServerConnection, isPulling: boolean): Promise<boolean> {
    const sighting = await this.#look(connection, isPulling);
    if (!sighting) return false;
    this.#position.ownsStream = sighting.stream.subjects.every((each) =>
      covers(this.#pattern, each),
    );
    if (this.#upset) this.#report({ reason: this.#upset });
    this.#upset = undefined;
    for (const gap of this.#position.review(sighting)) this.#report(gap);
    // The durable has the same facts, so reading does not wait for a bucket that is away.
    await this.#storeBookmark(connection, sighting.stream).catch(() => {});
    return true;
  }

  /** Checks again and again. Resolves when `setUp` is needed, or when `signal` aborts. */
  async watch(connection: ServerConnection, isPulling: () => boolean, signal: AbortSignal) {
    const { stream, clock } = this.#around;
    const cancels = [
      `$JS.EVENT.ADVISORY.STREAM.*.${stream.name}`,
      `$JS.EVENT.ADVISORY.CONSUMER.DELETED.${stream.name}.${this.#inUse?.name}`,
    ].map((subject) =>
      connection.subscribe(subject, () => this.#checkWithin(CHECK_AFTER_ADVISORY_MS)),
    );
    this.#checkAt = clock.now() + this.#checkEveryMs;
    while (!signal.aborted) {
      const dueAt = this.#checkAt;
      const wait = { signal, timeoutMs: dueAt - clock.now() };
      if ((await this.#schedule.until(() => this.#checkAt < dueAt, wait)) || signal.aborted)
        continue;
      this.#checkAt = clock.now() + this.#checkEveryMs;
      // A server that does not answer shows in the pulls too.
      if (!(await this.check(connection, isPulling()).catch(() => true))) break;
    }
    for (const cancel of cancels) cancel();
  }

  /** For the end of the process. A gap found now stays unpassed, for the next one to report. */
  async leaveBookmark(connection: ServerConnection, wasPulling: boolean): Promise<void> {
    const sighting = await this.#look(connection, wasPulling);
    if (!sighting || this.#upset || this.#position.review(sighting).length > 0) return;
    await this.#storeBookmark(connection, sighting.stream);
  }

  /** The stream is read first, so that a durable with nothing to deliver has passed all of it. */
  async #look(connection: ServerConnection, isPulling: boolean): Promise<Sighting | undefined> {
    const inUse = this.#inUse;
    const suspicions = this.#position.closeSuspicions();
    const stream = await this.#around.stream.read(connection);
    if (!inUse || !stream || !isCovered(this.#pattern, stream)) return undefined;
    if (stream.createdAt !== (this.#position.bookmark?.streamCreatedAt ?? stream.createdAt))
      return undefined;
    const durable = await connection.jetstream.consumer(this.#around.stream.name, inUse.name);
    return durable?.filter === this.#pattern
      ? { stream, durable, isPulling, suspicions }
      : undefined;
  }

  #checkWithin(ms: number): void {
    const at = this.#around.clock.now() + ms;
    if (at >= this.#checkAt) return;
    this.#checkAt = at;
    this.#schedule.announce();
  }

  #report(gap: Gap): void {
    const meta = { ...gap, subscription: this.#pattern };
    this.#around.log.warn(meta, "messages may have been missed");
    this.#around.inbox.notify("gap", describeGap(gap, this.#pattern), meta);
  }

  async #loadBookmark(connection: ServerConnection, { replicas }: StreamState): Promise<void> {
    const { bucket } = this.#around.stream;
    this.#stored = undefined;
    this.#position.catchUpWith(
      await bucket.bookmark({ connection, replicas }, this.#durable.bookmarkKey),
    );
  }

  async #storeBookmark(connection: ServerConnection, { replicas }: StreamState): Promise<void> {
    const { bookmark } = this.#position;
    if (bookmark?.next === this.#stored?.next) return;
    const { bucket } = this.#around.stream;
    await bucket.setBookmark({ connection, replicas }, this.#durable.bookmarkKey, bookmark);
    this.#stored = bookmark;
  }
}
