import type { ConsumerState, StreamState } from "../server/jetstream-api.ts";
import { type Bookmark, bookmarkIn, isRecreated } from "./bookmark.ts";
import type { Delivery } from "./delivery.ts";
import type { Gap } from "./gap.ts";

export interface Sighting {
  stream: StreamState;
  durable: ConsumerState;
  isPulling: boolean;
}

/** How far one subscription has got in the stream, and whether the stream lost anything before that. */
export class Position {
  readonly #isShared: boolean;
  #bookmark?: Bookmark;
  /** Every message up to here was delivered, was not for us, or is reported or suspected as a gap. */
  #accountedThrough = 0;
  /** What deliveries passed over while we were behind: other subjects' messages, or dropped ones. */
  #suspect?: { from: number; through: number };
  #isBehind = false;
  #durableCreatedAt?: number;

  /** `isShared`: other processes take messages from the same durable. */
  constructor(isShared: boolean) {
    this.#isShared = isShared;
  }

  get bookmark(): Bookmark | undefined {
    return this.#bookmark;
  }

  /** Takes a stored bookmark, if it is further on than our own. */
  catchUpWith(stored: Bookmark | undefined): void {
    if (!stored || stored.streamCreatedAt < (this.#bookmark?.streamCreatedAt ?? 0)) return;
    if (stored.streamCreatedAt !== this.#bookmark?.streamCreatedAt) this.#startOver();
    this.#advance(stored);
  }

  /** Moves into the stream as it is now. Returns true if that is a new one, to be read from 1. */
  enter(stream: StreamState, hasDurable: boolean): boolean {
    const bookmark = this.#bookmark;
    if (!bookmark) return false;
    const isNew = isRecreated(stream, bookmark, hasDurable);
    if (isNew) this.#startOver();
    this.#advance(bookmarkIn(stream, isNew ? 1 : bookmark.next));
    return isNew;
  }

  /** Returns true if the delivery raises a suspicion, which `review` settles best while it is fresh. */
  received({ seq, behind }: Delivery): boolean {
    const from = this.#accountedThrough + 1;
    const isSuspect = seq > from && !this.#isShared && (this.#isBehind || behind > 0);
    if (isSuspect) this.#suspect = { from: this.#suspect?.from ?? from, through: seq - 1 };
    this.#isBehind = behind > 0 && !this.#isShared;
    this.#accountFor(seq);
    return isSuspect;
  }

  /** Moves on to what the server says, and returns the gaps that this passes over. */
  review({ stream, durable, isPulling }: Sighting): Gap[] {
    const isSameDurable = durable.createdAt === this.#durableCreatedAt;
    if (!this.#bookmark || (this.#isShared && isSameDurable))
      this.#accountFor(durable.deliveredThrough);
    this.#durableCreatedAt = durable.createdAt;

    const droppedThrough = stream.firstSeq - 1;
    const isDrained = durable.undelivered === 0;
    // A pull that waits with nothing to take gets each new message before it can be dropped.
    const isKeepingUp = isPulling && isDrained && !this.#isBehind;
    const unread = isKeepingUp
      ? undefined
      : { from: this.#accountedThrough + 1, through: droppedThrough };
    const gaps = [this.#suspect, unread].flatMap((range): Gap[] => {
      if (!range || range.from > droppedThrough) return [];
      return [
        {
          reason: "expired",
          first_seq: range.from,
          last_seq: Math.min(range.through, droppedThrough),
        },
      ];
    });

    const passedThrough = Math.max(droppedThrough, isDrained ? stream.lastSeq : 0);
    const doneThrough =
      durable.unacked === 0
        ? Math.max(passedThrough, durable.deliveredThrough)
        : Math.max(droppedThrough, durable.ackedThrough);
    this.#suspect = undefined;
    this.#isBehind &&= !isDrained;
    this.#accountFor(passedThrough);
    this.#bookmark = bookmarkIn(stream, Math.max(doneThrough + 1, this.#bookmark?.next ?? 1));
    return gaps;
  }

  #startOver(): void {
    this.#bookmark = undefined;
    this.#suspect = undefined;
    this.#accountedThrough = 0;
  }

  #advance(bookmark: Bookmark): void {
    if (bookmark.next >= (this.#bookmark?.next ?? 1)) this.#bookmark = bookmark;
    this.#accountFor(bookmark.next - 1);
  }

  #accountFor(seq: number): void {
    this.#accountedThrough = Math.max(this.#accountedThrough, seq);
  }
}
