import { userInfo } from "node:os";
import { distance } from "fastest-levenshtein";

/** Names for agents that bring none: the Bobs of the Bobiverse novels. */
export const ROSTER = (
  "Bob Riker Homer Bill Charles Mario Luke Hubert Bender Bart Calvin Garfield Tom Linus Marvin " +
  "Howard Khan Roger Will Ralph Edwin Hannibal Phineas Manny Mack Mannequin Yarthkin"
).split(" ");

const MAX_NAME_LENGTH = 64;

/** Names differ only if they differ in more than letter case. */
export function nameKey(name: string): string {
  return name.toLowerCase();
}

export function sameName(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

/** The first free roster name, or with `stem` the first free of `stem-2`, `stem-3` and so on. */
export function firstFreeName(isFree: (name: string) => boolean, stem?: string): string {
  const fromRoster = stem === undefined ? ROSTER.find(isFree) : undefined;
  if (fromRoster) return fromRoster;
  for (let number = 2; ; number++) {
    const suffix = `-${number}`;
    const name = (stem ?? "Bob").slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
    if (isFree(name)) return name;
  }
}

/** Up to three of `known` that are most like `name`, the likest first. */
export function closestNames(name: string, known: readonly string[]): string[] {
  const wanted = nameKey(name.slice(0, MAX_NAME_LENGTH));
  const farness = (other: string) =>
    other.includes(wanted) ? 0 : distance(wanted, other) / Math.max(wanted.length, other.length);
  return known
    .map((each) => ({ each, farness: farness(nameKey(each)) }))
    .sort((a, b) => a.farness - b.farness)
    .slice(0, 3)
    .map(({ each }) => each);
}

/** The OS user's name, made fit for BobNet, if there is one. */
export function osUserName(): string | undefined {
  let name: string;
  try {
    name = userInfo().username;
  } catch {
    name = process.env.USER ?? "";
  }
  return (
    name
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+/, "")
      .slice(0, MAX_NAME_LENGTH) || undefined
  );
}
