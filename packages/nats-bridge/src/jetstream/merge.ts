import type { Cancel, Clock } from "@partyline/core/time/clock";
import type { Delivery } from "./delivery.ts";

/** Durables run side by side in the server, so a later message can be this far ahead of an earlier. */
const SKEW_MS = 15;

/** A durable that has more and does not deliver it holds the others up only this long. */
const PATIENCE_MS = 1000;

/** Puts the deliveries of several durables back in the stream's order. */
export class Merge<Lane> {
  readonly #clock: Clock;
  readonly #release: (deliveries: Delivery[]) => void;
  /** Lanes that have more to deliver, all of it above this sequence. */
  readonly #expected = new Map<Lane, number>();
  #held: { lane: Lane; delivery: Delivery; at: number }[] = [];
  #cancelTimer?: Cancel;

  constructor(clock: Clock, release: (deliveries: Delivery[]) => void) {
    this.#clock = clock;
    this.#release = release;
  }

  get isEmpty(): boolean {
    return this.#held.length === 0;
  }

  /** A lane must not pull while this is true, which is what bounds the merge. */
  holdsSomeOf(lane: Lane): boolean {
    return this.#held.some((held) => held.lane === lane);
  }

  expectMore(lane: Lane, aboveSeq: number): void {
    this.#expected.set(lane, aboveSeq);
  }

  expectNothing(lane: Lane): void {
    this.#expected.delete(lane);
  }

  add(lane: Lane, delivery: Delivery): void {
    this.#held.push({ lane, delivery, at: this.#clock.now() });
    this.#cancelTimer ??= this.#clock.after(SKEW_MS, () => this.#releaseDue());
  }

  #releaseDue(): void {
    const now = this.#clock.now();
    if (this.#held.some(({ at }) => now - at >= PATIENCE_MS)) this.#expected.clear();
    const aged = this.#held.filter(({ at }) => now - at >= SKEW_MS);
    const newestAged = aged.reduce((seq, { delivery }) => Math.max(seq, delivery.seq), 0);
    const horizon = Math.min(newestAged, ...this.#expected.values());

    const due = this.#held.map(({ delivery }) => delivery).filter(({ seq }) => seq <= horizon);
    this.#held = this.#held.filter(({ delivery }) => delivery.seq > horizon);
    this.#cancelTimer = this.isEmpty
      ? undefined
      : this.#clock.after(SKEW_MS, () => this.#releaseDue());
    if (due.length > 0) this.#release(due.sort((a, b) => a.seq - b.seq));
  }
}
