import * as z from "zod";
import type { ConsumerState, Start, StreamState } from "../server/jetstream-api.ts";

/** Where to resume if the durable is lost. Sequences mean nothing in a stream made at another time. */
export const Bookmark = z.object({ streamCreatedAt: z.number(), next: z.int().min(1) });
export type Bookmark = z.infer<typeof Bookmark>;

export type Gap =
  | { reason: "stream_recreated" }
  | { reason: "uncovered" }
  | { reason: "expired"; first_seq: number; last_seq: number };

export interface Sighting {
  stream: StreamState;
  durable: ConsumerState;
  /** A pull is waiting, so whatever the stream gets is ours before it can expire. */
  isPulling: boolean;
}

/** How far one subscription has got in the stream, and whether the stream lost anything before that. */
export class Position {
  readonly #isShared: boolean;
  #bookmark?: Bookmark;
  /** Every message up to here was delivered, was not for us, or has been reported as a gap. */
  #accountedThrough?: number;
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

  isIn(stream: StreamState): boolean {
    return this.#bookmark?.streamCreatedAt === stream.createdAt;
  }

  /** Where a new durable should start, if there was one before. */
  startIn(stream: StreamState): Start | undefined {
    return this.#bookmark && { seq: this.isIn(stream) ? this.#bookmark.next : 1 };
  }

  received(seq: number): void {
    this.#accountFor(seq);
  }

  /** Moves on to what the server says, and returns the gap that this passes over, if any. */
  review({ stream, durable, isPulling }: Sighting): Gap | undefined {
    const wasRecreated = this.#bookmark !== undefined && !this.isIn(stream);
    if (wasRecreated) this.#startOver();
    const isSameDurable = durable.createdAt === this.#durableCreatedAt;
    this.#durableCreatedAt = durable.createdAt;
    if (!this.#bookmark || (this.#isShared && isSameDurable)) {
      this.#accountFor(durable.deliveredThrough);
    }

    const expired = { first_seq: (this.#accountedThrough ?? 0) + 1, last_seq: stream.firstSeq - 1 };
    const passedThrough = Math.max(
      durable.deliveredThrough,
      durable.undelivered === 0 ? stream.lastSeq : 0,
    );
    this.#accountFor(Math.max(expired.last_seq, durable.undelivered === 0 ? stream.lastSeq : 0));
    const doneThrough = durable.unacked === 0 ? passedThrough : durable.ackedThrough;
    const next = Math.max(doneThrough + 1, stream.firstSeq);
    this.#advance({ streamCreatedAt: stream.createdAt, next });

    if (wasRecreated) return { reason: "stream_recreated" };
    const hasExpired = !isPulling && expired.first_seq <= expired.last_seq;
    return hasExpired ? { reason: "expired", ...expired } : undefined;
  }

  #startOver(): void {
    this.#bookmark = undefined;
    this.#accountedThrough = undefined;
  }

  #advance({ streamCreatedAt, next }: Bookmark): void {
    this.#bookmark = { streamCreatedAt, next: Math.max(next, this.#bookmark?.next ?? 1) };
    this.#accountFor(next - 1);
  }

  #accountFor(seq: number): void {
    this.#accountedThrough = Math.max(this.#accountedThrough ?? 0, seq);
  }
}

export function describeGap(gap: Gap, pattern: string): string {
  switch (gap.reason) {
    case "stream_recreated":
      return `The stream was deleted and made again. Messages on ${pattern} from around then may have been missed.`;
    case "uncovered":
      return `For a while the stream did not capture ${pattern}. What was published there then was missed.`;
    case "expired":
      return `The stream dropped its messages ${gap.first_seq} to ${gap.last_seq} before they were read. Any on ${pattern} were missed.`;
  }
}
