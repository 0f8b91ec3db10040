import { Changes, type WaitOptions } from "@partyline/core/time/changes";
import type { Clock } from "@partyline/core/time/clock";

/** Waits for new lines by topic (a channel or a reader), so that a line wakes only its own. */
export class Arrivals {
  readonly #clock: Clock;
  readonly #topics = new Map<string, { changes: Changes; waiting: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  announce(topic: string): void {
    this.#topics.get(topic)?.changes.announce();
  }

  async until(topic: string, condition: () => boolean, options: WaitOptions): Promise<boolean> {
    const entry = this.#topics.get(topic) ?? { changes: new Changes(this.#clock), waiting: 0 };
    this.#topics.set(topic, entry);
    entry.waiting++;
    try {
      return await entry.changes.until(condition, options);
    } finally {
      if (--entry.waiting === 0) this.#topics.delete(topic);
    }
  }
}
