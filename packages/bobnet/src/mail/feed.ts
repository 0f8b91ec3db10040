import type { Outlet } from "../daemon/outlet.ts";
import type { Store } from "../store/store.ts";

const PAGE_MESSAGES = 16;

/** Writes one mailbox's unseen mail to its client, in order, as fast as the client takes it. */
export class Feed {
  readonly #mailbox: number;
  readonly #outlet: Outlet;
  readonly #store: Store;
  #flowing = false;
  #caughtUp = false;
  #writtenThrough = 0;

  constructor(mailbox: number, outlet: Outlet, store: Store) {
    this.#mailbox = mailbox;
    this.#outlet = outlet;
    this.#store = store;
  }

  setFlow(on: boolean): void {
    this.#flowing = on;
    this.pump();
  }

  hasWritten(seq: number): boolean {
    return seq <= this.#writtenThrough;
  }

  /** Call when there may be more to write, or more room for it. */
  pump(): void {
    const outlet = this.#outlet;
    while (this.#flowing && outlet.hasRoom) {
      const page = this.#store.deliveries.unseen(
        this.#mailbox,
        this.#writtenThrough,
        PAGE_MESSAGES,
      );
      for (const { seq, sender: _, offeredAt, isMuted, ...message } of page) {
        if (!outlet.hasRoom) return;
        outlet.write({ push: "mail", message, offeredAt, isMuted: isMuted ? true : undefined });
        this.#writtenThrough = seq;
      }
      if (page.length === PAGE_MESSAGES) continue;
      if (!this.#caughtUp) outlet.write({ push: "caught_up" });
      this.#caughtUp = true;
      return;
    }
  }
}
