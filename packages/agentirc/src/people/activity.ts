import type { AgentActivity } from "@partyline/core/clients/hook-protocol";
import { type Clock, MINUTE } from "@partyline/core/time/clock";

const IDLE_AFTER_MS = 15 * MINUTE;

/** When each nick last did anything. Any request counts, so it tells nothing of private talk. */
export class Activity {
  /** By reader, how many of its calls of `listen` in a row have found nothing. */
  readonly emptyListens = new Map<string, number>();
  /** By reader, what the hooks of a connected agent last said. */
  readonly doing = new Map<string, { nick: string; activity: AgentActivity }>();
  readonly #clock: Clock;
  readonly #lastAt: Map<string, number>;

  constructor(clock: Clock, known: readonly { nick: string; at: number }[]) {
    this.#clock = clock;
    this.#lastAt = new Map(known.map(({ nick, at }) => [nick, at]));
  }

  get nicks(): string[] {
    return [...this.#lastAt.keys()].sort();
  }

  get doingByNick(): Map<string, AgentActivity> {
    return new Map([...this.doing.values()].map(({ nick, activity }) => [nick, activity]));
  }

  touch(nick: string): void {
    this.#lastAt.set(nick, this.#clock.now());
  }

  quietMs(nick: string): number | undefined {
    const at = this.#lastAt.get(nick);
    return at === undefined ? undefined : this.#clock.now() - at;
  }

  isIdle(nick: string): boolean {
    return (this.quietMs(nick) ?? Number.POSITIVE_INFINITY) > IDLE_AFTER_MS;
  }
}
