import fc from "fast-check";

const ODD_VALUES = [
  null,
  -1,
  2 ** 53,
  1.5,
  "",
  "\0",
  "\ud800",
  "__proto__",
  "x".repeat(5000),
  [],
  {},
  true,
];

/** Any JSON, with the values that parsers forget more often than chance would have them. */
export const anyJson = fc.oneof(
  fc.constantFrom<unknown>(...ODD_VALUES),
  fc.jsonValue({ maxDepth: 2 }),
);

/** `sound`, with up to two of its parts, at any depth, replaced or left out. */
export function damaged(sound: unknown): fc.Arbitrary<unknown> {
  const edit = fc.tuple(
    fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
    fc.option(anyJson, { nil: undefined }),
  );
  return fc
    .array(edit, { maxLength: 2 })
    .map((edits) => edits.reduce((value, [path, by]) => replaced(value, path, by), sound));
}

function replaced(value: unknown, [step, ...rest]: number[], by: unknown): unknown {
  const entries = value instanceof Object ? Object.entries(value) : [];
  if (step === undefined || entries.length === 0) return by;
  const edited = entries.map(([key, part], index) => [
    key,
    index === step % entries.length ? replaced(part, rest, by) : part,
  ]);
  return Array.isArray(value) ? edited.map(([, part]) => part) : Object.fromEntries(edited);
}

/** Text that is made of `pieces`, white space and noise. */
export function jumbled(...pieces: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...pieces) },
    {
      weight: 4,
      arbitrary: fc.constantFrom(" ", " ", "\n", "\r\n", "\t", "\u00a0", "\ufeff", "#"),
    },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 4 }) },
  );
  return fc.array(piece, { maxLength: 10 }).map((all) => all.join(""));
}

/** A file's bytes: that text in some encoding, or just bytes. */
export function savedAsFile(text: fc.Arbitrary<string>): fc.Arbitrary<Uint8Array> {
  const encoded = fc.tuple(text, fc.constantFrom("utf8", "utf8", "utf16le", "latin1"));
  return fc.oneof(
    { weight: 9, arbitrary: encoded.map(([each, encoding]) => Buffer.from(each, encoding)) },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
}
