import { markContinuations } from "../policy/continuation.ts";
import { clip } from "../text/format.ts";
import type { Office, Party } from "../work/notice.ts";
import type { Claim, Wait, Wish } from "./claim-table.ts";
import { pathsOverlap } from "./paths.ts";

const MAX_CONFLICTS_NAMED = 20;

/** Leaves room in one of AgentIRC's lines for the rest of an announcement. */
const PATHS_LENGTH = 3300;

/** Why `path` cannot be had now: another holds a claim, or is ahead in the line. */
export type Conflict = { path: string } & ({ claim: Claim } | { wait: Wait });

export function partyOf({ holder, name }: Wish): Party {
  return { id: holder, name };
}

export function isHeldBy({ id, name }: Party, claim: Pick<Claim, "holder" | "name">): boolean {
  return claim.holder === null ? claim.name === name : claim.holder === id;
}

export function shareProject(a: string | null, b: string | null): boolean {
  return a === null || b === null || a === b;
}

/** Whether a claim stands in the way of a wish, whoever holds it. */
export function blocks(claim: Pick<Claim, "project" | "path">, { project, paths }: Wish): boolean {
  return (
    shareProject(claim.project, project) && paths.some((path) => pathsOverlap(path, claim.path))
  );
}

function compete(a: Wish, b: Wish): boolean {
  return a.holder !== b.holder && a.paths.some((path) => blocks({ project: a.project, path }, b));
}

export function conflictsOf(
  wish: Wish,
  live: readonly Claim[],
  ahead: readonly Wait[],
): Conflict[] {
  const own = live.filter((claim) => isHeldBy(partyOf(wish), claim));
  const held = live.filter(
    (claim) => !own.includes(claim) && shareProject(claim.project, wish.project),
  );
  // Whoever waits for our claims, or behind one who does, cannot be served before us anyway.
  const behindUs: Wait[] = [];
  for (const wait of ahead) {
    const isStuck =
      own.some((claim) => blocks(claim, wait)) || behindUs.some((other) => compete(other, wait));
    if (isStuck) behindUs.push(wait);
  }
  const awaited = ahead.filter((wait) => compete(wait, wish) && !behindUs.includes(wait));
  return wish.paths.flatMap((path): Conflict[] => {
    const claims = held.filter((claim) => pathsOverlap(path, claim.path));
    if (claims.length > 0) return claims.map((claim) => ({ path, claim }));
    const wait = awaited.find(({ paths }) => paths.some((each) => pathsOverlap(path, each)));
    return wait ? [{ path, wait }] : [];
  });
}

export function describeConflicts(conflicts: readonly Conflict[], time: Office["time"]): string {
  const words = conflicts.slice(0, MAX_CONFLICTS_NAMED).map((conflict) => {
    if ("wait" in conflict)
      return `${conflict.path} is promised to ${conflict.wait.name}, who waits for it`;
    const { path, claim } = conflict;
    return `${path} overlaps ${claim.path}, ${holdingOf(claim, time)}${claim.note ? ` (${claim.note})` : ""}`;
  });
  return markContinuations(words.join("; "));
}

export function holdingOf({ name, project, expiresAt }: Claim, time: Office["time"]): string {
  return `held by ${name} until ${time(expiresAt)}${project ? ` in ${project}` : ""}`;
}

export function listed(paths: readonly string[]): string {
  return clip(paths.join(", "), PATHS_LENGTH);
}
