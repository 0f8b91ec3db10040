import type { ConsumerState, StreamState } from "../server/jetstream-api.ts";
import { type Bookmark, bookmarkIn, isRecreated } from "./bookmark.ts";
import type { Delivery } from "./delivery.ts";
import type { Gap } from "./gap.ts";

const BURST_MS = 1000;

interface Range {
  from: number;
  through: number;
}

export interface Sighting {
  stream: StreamState;
  durable: ConsumerState;
  isPulling: boolean;
  /** `suspicions` from just before the stream was read. A later one cannot be judged by it. */
  suspicions: readonly Range[];
}

/** How far one subscription has got in the stream, and whether the stream lost anything before that. */
export class Position {
  /** The stream holds no other subject, so whatever is passed over was ours. */
  ownsStream = false;
  readonly #isShared: boolean;
  #bookmark?: Bookmark;
  /** Every message up to here was delivered, was not for us, or is reported or suspected as a gap. */
  #accountedThrough = 0;
  /** What deliveries passed over while we were behind: other subjects' messages, or dropped ones. */
  #suspicions: Range[] = [];
  #lastOrdinal = 0;
  #lastStoredAt = 0;
  #isLastOpen = false;
  #isBehind = false;
  #durableCreatedAt?: number;

  /** `isShared`: other processes take messages from the same durable. */
  constructor(isShared: boolean) {
    this.#isShared = isShared;
  }

  get bookmark(): Bookmark | undefined {
    return this.#bookmark;
  }

  /** Suspicions from now on are kept apart from these. */
  closeSuspicions(): Range[] {
    this.#isLastOpen = false;
    return [...this.#suspicions];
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
  received({ seq, behind, ordinal, storedAt }: Delivery): boolean {
    const from = this.#accountedThrough + 1;
    // In a burst, a server can pass over dropped messages and still say that nothing is waiting.
    const isBurst = storedAt - this.#lastStoredAt < BURST_MS;
    const mayHaveMissed = this.#isBehind || behind > 0 || isBurst || this.ownsStream;
    const isSuspect = seq > from && !this.#isShared && mayHaveMissed;
    // A redelivery is older than what came before it.
    this.#lastStoredAt = Math.max(this.#lastStoredAt, storedAt);
    if (isSuspect) this.#suspect({ from, through: seq - 1 });
    this.#lastOrdinal = ordinal;
    this.#isBehind = behind > 0 && !this.#isShared;
    this.#accountFor(seq);
    return isSuspect;
  }

  /** Moves on to what the server says, and returns the gaps that this passes over. */
  review({ stream, durable, isPulling, suspicions }: Sighting): Gap[] {
    const isSameDurable = durable.createdAt === this.#durableCreatedAt;
    if (!this.#bookmark || (this.#isShared && isSameDurable))
      this.#accountFor(durable.deliveredThrough);
    this.#durableCreatedAt = durable.createdAt;
    if (!isPulling) this.#lastOrdinal = durable.deliveries;

    const droppedThrough = stream.firstSeq - 1;
    const isDrained = durable.undelivered === 0;
    // A pull that waits with nothing to take gets each new message before it can be dropped.
    const isKeepingUp = isPulling && isDrained && !this.#isBehind;
    // Deliveries that are on their way will show what they pass over.
    const isInFlight = isPulling && !this.#isShared && durable.deliveries > this.#lastOrdinal;
    const unread =
      isKeepingUp || isInFlight
        ? []
        : [{ from: this.#accountedThrough + 1, through: droppedThrough }];
    const gaps = [
      ...suspicions.filter((each) => this.#suspicions.includes(each)),
      ...unread,
    ].flatMap((range): Gap[] => {
      if (range.from > droppedThrough) return [];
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
    this.#suspicions = this.#suspicions.filter((each) => !suspicions.includes(each));
    this.#isBehind &&= isInFlight || !isDrained;
    if (!isInFlight) this.#accountFor(passedThrough);
    this.#bookmark = bookmarkIn(stream, Math.max(doneThrough + 1, this.#bookmark?.next ?? 1));
    return gaps;
  }

  #suspect(range: Range): void {
    const open = this.#isLastOpen ? this.#suspicions.at(-1) : undefined;
    if (open) open.through = range.through;
    else this.#suspicions.push(range);
    this.#isLastOpen = true;
  }

  #startOver(): void {
    this.#bookmark = undefined;
    this.#suspicions = [];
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
