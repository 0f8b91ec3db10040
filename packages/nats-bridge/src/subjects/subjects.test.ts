import fc from "fast-check";
import { expect, test } from "vitest";
import { coveringSet } from "./covering.ts";
import { covers, overlap, patternFault, subjectFault } from "./subject.ts";

const pattern = fc
  .tuple(
    fc.array(fc.constantFrom("a", "b", "*"), { maxLength: 3 }),
    fc.constantFrom("a", "b", "*", ">"),
  )
  .map(([head, last]) => [...head, last].join("."));

/** Every subject that the patterns above can tell apart: one more word, and one more token. */
const longer = (subjects) =>
  subjects.flatMap((each) => ["a", "b", "c"].map((word) => `${each}.${word}`));
const SUBJECTS = [1, 2, 3, 4].reduce(
  (all) => [...new Set([...all, ...longer(all)])],
  ["a", "b", "c"],
);

function matchedBy(each) {
  const source = each.replaceAll(".", "\\.").replaceAll("*", "[^.]+").replace(">", ".+");
  const regExp = new RegExp(`^${source}$`);
  return new Set(SUBJECTS.filter((subject) => regExp.test(subject)));
}

test("covers and overlap agree with the sets of subjects that patterns match", () => {
  fc.assert(
    fc.property(pattern, pattern, (a, b) => {
      const [ours, theirs] = [matchedBy(a), [...matchedBy(b)]];
      expect(covers(a, b)).toBe(theirs.every((subject) => ours.has(subject)));
      expect(overlap(a, b)).toBe(theirs.some((subject) => ours.has(subject)));
    }),
    { numRuns: 500 },
  );
});

test("a covering set covers every pattern once, and adding what it covers changes nothing", () => {
  fc.assert(
    fc.property(fc.array(pattern, { maxLength: 8 }), (patterns) => {
      const set = coveringSet(patterns);
      for (const each of patterns)
        expect(set.filter((member) => covers(member, each))).toHaveLength(1);
      for (const each of set) expect(set.filter((member) => overlap(member, each))).toEqual([each]);
      expect(set.filter(patternFault)).toEqual([]);
      expect(coveringSet([...set, ...patterns])).toEqual(set);
    }),
    { numRuns: 500 },
  );
});

test.each([
  [["app.p1.>", "app.p2", "app.>"], ["app.>"]],
  [["a.*.c", "a.b.*"], ["a.*.*"]],
  [
    ["a", "a.>", "b.*"],
    ["a", "a.>", "b.*"],
  ],
])("%j needs no more than %j", (patterns, set) => {
  expect(coveringSet(patterns)).toEqual(set);
});

test("a subject that passes can only ever be one word of a protocol line", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "é", ".", " ", "\t", "\r", "\n", "\0", "*", ">", "\u2028"),
  });
  fc.assert(
    fc.property(text, (subject) => {
      const isPlain = subject
        .split(".")
        .every((token) => /^[aé*>]+$/.test(token) && !/^[*>]$/.test(token));
      expect(subjectFault(subject) === undefined).toBe(isPlain);
    }),
    { numRuns: 1000 },
  );
});
