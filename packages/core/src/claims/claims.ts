import { isDeepStrictEqual } from "node:util";
import { HOUR, MINUTE } from "../time/clock.ts";
import { Refusal } from "../tools/refusal.ts";
import type { Notice, Office, Party } from "../work/notice.ts";
import type { Claim, ClaimTable, StoredClaim, Wait, Wish } from "./claim-table.ts";
import {
  blocks,
  type Conflict,
  conflictsOf,
  describeConflicts,
  isHeldBy,
  listed,
  partyOf,
  shareProject,
} from "./conflicts.ts";
import { isSamePath, normalisePaths } from "./paths.ts";

const MAX_CLAIMS = 500;
const MAX_CLAIMS_OF_A_HOLDER = 100;
const MAX_WAITS = 200;
const MAX_WAITS_OF_A_HOLDER = 10;
const LONGEST_WAIT_MS = 4 * HOUR;

/** A holder is warned when a fifth of its lease is left, but no earlier than this. */
const EARLIEST_WARNING_MS = 5 * MINUTE;

export interface ClaimRequest {
  paths: readonly string[];
  ttl_minutes: number;
  note?: string;
  project?: string;
  wait?: boolean;
  channel?: string;
}

/** `expiresAt` is the end of the lease, or, if it is `behind` others, of the wait. */
export type Outcome = Wish & { expiresAt: number; behind?: string };

/** Runs when a wait becomes a claim. It returns a sentence for the holder. */
export type OnHandOver = (grant: Outcome) => string;

/** The rules of claims, for both servers. Whatever changes them runs inside the server's write. */
export class Claims {
  readonly #table: ClaimTable;
  readonly #office: Office;
  readonly #onHandOver: OnHandOver;

  constructor(table: ClaimTable, office: Office, onHandOver: OnHandOver) {
    this.#table = table;
    this.#office = office;
    this.#onHandOver = onHandOver;
  }

  live(): StoredClaim[] {
    return this.#table.live(this.#office.now());
  }

  line(): Wait[] {
    return this.#table.line();
  }

  dueAt(): number {
    return this.#table.dueAt();
  }

  /** Grants all of the paths, or puts the party in the line, or refuses. It is safe to repeat. */
  take({ id, name }: Party, request: ClaimRequest): Outcome {
    const wish: Wish = {
      holder: id,
      name,
      project: request.project || null,
      paths: normalisePaths(request.paths),
      note: request.note || null,
      ttlMs: request.ttl_minutes * MINUTE,
      channel: request.channel ?? null,
    };
    const line = this.line();
    const earlier = line.find((wait) => isSameWish(wait, wish));
    const ahead = earlier ? line.slice(0, line.indexOf(earlier)) : line;
    const conflicts = conflictsOf(wish, this.live(), ahead);
    this.#office.reschedule();
    if (conflicts.length === 0) {
      if (!this.#hasRoomFor(wish)) throw noRoom();
      this.#table.removeWaits(earlier ? [earlier] : []);
      const grant = this.#grant(wish);
      // Its new claims may put it ahead of those that held up its other waits.
      this.#serveLine();
      return grant;
    }
    const behind = describeConflicts(conflicts, this.#office.time);
    if (request.wait) return { ...this.#joinLine(wish, conflicts, earlier), behind };
    throw new Refusal(
      "claim_refused",
      `${behind}.`,
      "Nothing was claimed. Work on something else, ask the holder, or claim with wait: true.",
    );
  }

  /** The claims and waits on exactly these paths, or all with none, whoever has them. */
  named(given: readonly string[], project?: string): { claims: StoredClaim[]; waits: Wait[] } {
    const paths = normalisePaths(given);
    const isNamed = (path: string) =>
      paths.length === 0 || paths.some((each) => isSamePath(each, path));
    const isInProject = (each: Claim | Wait) => shareProject(each.project, project || null);
    return {
      claims: this.live().filter((claim) => isInProject(claim) && isNamed(claim.path)),
      waits: this.line().filter((wait) => isInProject(wait) && wait.paths.some(isNamed)),
    };
  }

  /** A holder whose claims another ends is told. */
  release(by: Party, claims: readonly StoredClaim[], waits: readonly Wait[] = []): void {
    this.#table.remove(claims);
    this.#table.removeWaits(waits);
    this.#tellHolders(
      claims.filter((claim) => !isHeldBy(by, claim)),
      "claim_released",
      (paths) => `${by.name} released your claim on ${paths}. Claim again before you edit there.`,
    );
    this.#serveLine();
  }

  isInLine({ id }: Party): boolean {
    return this.line().some(({ holder }) => holder === id);
  }

  /** A claim that went to an agent that is gone would only hold up the rest. */
  leaveLine({ id }: Party): void {
    const waits = this.line().filter(({ holder }) => holder === id);
    this.#endWaits(waits, "you were away");
    this.#serveLine();
  }

  dismiss(party: Party): void {
    const { claims, waits } = this.named([]);
    this.release(
      party,
      claims.filter((claim) => isHeldBy(party, claim)),
      waits.filter(({ holder }) => holder === party.id),
    );
  }

  /** Does all that time has made due. */
  settle(): void {
    const { now, time } = this.#office;
    const at = now();
    this.#tellHolders(
      this.#table.live(at).filter(({ warnAt }) => warnAt !== null && warnAt <= at),
      "claim_expiring",
      (paths, { expiresAt }) =>
        `Your claim on ${paths} ends at ${time(expiresAt)}. Claim again for more time, or release it.`,
    );
    this.#table.sweep(at);
    this.#serveLine();
    const overdue = this.line().filter(({ expiresAt }) => expiresAt <= at);
    this.#endWaits(overdue, `it has lasted ${LONGEST_WAIT_MS / HOUR} hours`);
    if (overdue.length > 0) this.#serveLine();
  }

  #grant(wish: Wish): Outcome {
    const { holder, name, project, paths, note, ttlMs } = wish;
    const expiresAt = this.#office.now() + ttlMs;
    const warnAt = expiresAt - Math.min(ttlMs / 5, EARLIEST_WARNING_MS);
    this.#table.remove(this.#renewedBy(wish));
    for (const path of paths)
      this.#table.add({ holder, name, project, path, note, expiresAt, warnAt });
    return { ...wish, expiresAt };
  }

  #renewedBy(wish: Wish): StoredClaim[] {
    return this.named(wish.paths).claims.filter(
      (claim) => isHeldBy(partyOf(wish), claim) && claim.project === wish.project,
    );
  }

  #hasRoomFor(wish: Wish): boolean {
    const live = this.live();
    const own = live.filter((claim) => isHeldBy(partyOf(wish), claim));
    const added = wish.paths.length - this.#renewedBy(wish).length;
    return own.length + added <= MAX_CLAIMS_OF_A_HOLDER && live.length + added <= MAX_CLAIMS;
  }

  #joinLine(wish: Wish, conflicts: readonly Conflict[], earlier?: Wait): Outcome {
    const line = this.line();
    const own = line.filter(({ holder }) => holder === wish.holder);
    if (!earlier && (own.length >= MAX_WAITS_OF_A_HOLDER || line.length >= MAX_WAITS)) {
      throw new Refusal(
        "claim_refused",
        `A holder has at most ${MAX_WAITS_OF_A_HOLDER} places in the line, and the line ${MAX_WAITS}.`,
        "Nothing was claimed. release gives up a place.",
      );
    }
    const wait = { ...wish, expiresAt: this.#office.now() + LONGEST_WAIT_MS };
    this.#table.saveWait(wait, earlier?.id ?? null);
    if (!earlier) this.#tellOfDeadlocks(wish, conflicts, line);
    return wait;
  }

  #tellOfDeadlocks(wish: Wish, conflicts: readonly Conflict[], line: readonly Wait[]): void {
    const own = this.live().filter((claim) => isHeldBy(partyOf(wish), claim));
    const stuck = line.filter(
      (wait) =>
        conflicts.some((each) => "claim" in each && each.claim.holder === wait.holder) &&
        own.some((claim) => blocks(claim, wait)),
    );
    for (const other of new Map(stuck.map((wait) => [wait.holder, wait])).values()) {
      for (const [one, two] of [
        [wish, other],
        [other, wish],
      ] as const) {
        const text = `You and ${two.name} each wait for a claim that the other holds. One of you must release.`;
        this.#office.tell({ to: partyOf(one), event: "deadlock", text });
      }
    }
  }

  #serveLine(): void {
    const { tell, time, reschedule } = this.#office;
    const ahead: Wait[] = [];
    let live = this.live();
    for (const wait of this.line()) {
      if (conflictsOf(wait, live, ahead).length > 0 || !this.#hasRoomFor(wait)) {
        ahead.push(wait);
        continue;
      }
      this.#table.removeWaits([wait]);
      const grant = this.#grant(wait);
      const text = `Your wait is over: you hold ${listed(wait.paths)} until ${time(grant.expiresAt)}. ${this.#onHandOver(grant)}`;
      tell({ to: partyOf(wait), event: "claim_granted", text });
      live = this.live();
    }
    reschedule();
  }

  #endWaits(waits: readonly Wait[], why: string): void {
    this.#table.removeWaits(waits);
    for (const wait of waits) {
      const text = `Your wait for ${listed(wait.paths)} has ended, because ${why}. You do not hold it.`;
      this.#office.tell({ to: partyOf(wait), event: "claim_wait_ended", text });
    }
  }

  /** One notice for each holder. */
  #tellHolders(
    claims: readonly Claim[],
    event: Notice["event"],
    words: (paths: string, first: Claim) => string,
  ): void {
    for (const id of new Set(claims.map(({ holder }) => holder))) {
      const own = claims.filter(({ holder }) => holder === id);
      const [first] = own;
      if (id === null || !first) continue;
      const text = words(listed(own.map(({ path }) => path)), first);
      this.#office.tell({ to: { id, name: first.name }, event, text });
    }
  }
}

function isSameWish(a: Wish, b: Wish): boolean {
  return a.holder === b.holder && a.project === b.project && isDeepStrictEqual(a.paths, b.paths);
}

function noRoom(): Refusal {
  return new Refusal(
    "claim_refused",
    `A holder has at most ${MAX_CLAIMS_OF_A_HOLDER} claims, and the server ${MAX_CLAIMS}.`,
    "Nothing was claimed. Release some, or claim a folder.",
  );
}
