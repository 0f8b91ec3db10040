import type { Source } from "../host/source.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { type Clock, within } from "../time/clock.ts";
import type { Standing } from "../work/standing.ts";
import { BROKER_WAIT_MS, type Holding, type HookAnswer, MAX_NAMED } from "./hook-protocol.ts";

/** Once the broker is known to be away, edits are held up only this long. */
const OUTAGE_WAIT_MS = 250;

/** Asks the broker about claims and questions on behalf of hooks, which cannot wait long. */
export class WorkWatch {
  readonly #work: Source["work"];
  readonly #inbox: Inbox;
  readonly #clock: Clock;
  #reminded = new Set<string>();
  #isOutage = false;

  constructor(work: Source["work"], inbox: Inbox, clock: Clock) {
    this.#work = work;
    this.#inbox = inbox;
    this.#clock = clock;
  }

  /** Undefined if the broker cannot be asked. */
  async held(files: readonly string[]): Promise<Holding[] | undefined> {
    const workspace = this.#work?.workspace;
    if (!workspace) return [];
    const standing = await this.#standing();
    return standing && workspace.holdings(files, standing.othersClaims).slice(0, MAX_NAMED);
  }

  async counts(): Promise<HookAnswer["work"]> {
    const standing = await this.#standing();
    return standing && { claims: standing.ownClaims, answersOwed: standing.owed.length };
  }

  /** The open questions that the agent has been shown, and has not been reminded of. */
  async unreminded(): Promise<Standing["owed"]> {
    const { owed } = (await this.#standing()) ?? {};
    if (!owed) return [];
    this.#reminded = new Set(owed.map(({ id }) => id).filter((id) => this.#reminded.has(id)));
    return owed
      .filter(({ id }) => !this.#reminded.has(id) && !this.#isUnread(id))
      .slice(0, MAX_NAMED);
  }

  markReminded(owed: Standing["owed"], isReminded: boolean): void {
    for (const { id } of owed) {
      if (isReminded) this.#reminded.add(id);
      else this.#reminded.delete(id);
    }
  }

  /** A nudge will bring it up, and the reminder is kept for the end of that turn. */
  #isUnread(id: string): boolean {
    const inbox = this.#inbox;
    const entry = inbox.find(id);
    return !!entry && inbox.isUnseen(entry) && !(inbox.proven && entry.pushedAt !== undefined);
  }

  async #standing(): Promise<Standing | undefined> {
    if (!this.#work) return undefined;
    const asking = new AbortController();
    const answer = this.#work.standing(
      asking.signal,
      this.#isOutage ? OUTAGE_WAIT_MS : BROKER_WAIT_MS,
    );
    const standing = await within(this.#clock, BROKER_WAIT_MS, answer, Error).catch(
      () => undefined,
    );
    asking.abort();
    this.#isOutage = !standing;
    return standing;
  }
}
