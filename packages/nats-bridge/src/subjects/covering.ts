import { overlap } from "./subject.ts";

/**
 * Patterns that cover all of `patterns` and of which no two overlap, as a stream requires. Two that
 * overlap only in part give way to one that is wider than both: `a.*.c` and `a.b.*` to `a.*.*`.
 */
export function coveringSet(patterns: readonly string[]): string[] {
  return patterns.reduce(include, []);
}

function include(set: string[], pattern: string): string[] {
  const clash = set.find((member) => overlap(member, pattern));
  if (clash === undefined) return [...set, pattern];
  const wider = narrowestCover(clash, pattern);
  if (wider === clash) return set;
  return include(
    set.filter((member) => member !== clash),
    wider,
  );
}

/** For two patterns that overlap. */
function narrowestCover(a: string, b: string): string {
  const theirs = b.split(".");
  const tokens: string[] = [];
  for (const [index, token] of a.split(".").entries()) {
    if (token === ">" || theirs[index] === ">") return [...tokens, ">"].join(".");
    tokens.push(token === theirs[index] ? token : "*");
  }
  return tokens.join(".");
}
