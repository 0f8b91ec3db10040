/** A fact says what a program can do, or with "needs" what rule it must keep to. */
const RULE = /^(.+?) needs (\w+) ?(.*)$/;

/**
 * What a program written against the `released` facts would find broken. What it could do must
 * remain, and nothing that it used may have gained a rule.
 */
export function breaks(released: readonly string[], current: readonly string[]): string[] {
  const isStricter = (fact: string) => {
    const [, place, rule = "", limit] = RULE.exec(fact) ?? [];
    if (!place || released.includes(fact)) return false;
    const before = released.find((each) => each.startsWith(`${place} needs ${rule} `));
    const change = Number(limit) - Number(before?.split(" ").at(-1));
    if ((/max/i.test(rule) && change > 0) || (/min/i.test(rule) && change < 0)) return false;
    return released.some((each) => `${each} `.startsWith(`${place} `));
  };
  const gone = released.filter((fact) => !RULE.test(fact) && !current.includes(fact));
  return [
    ...gone.map((fact) => `gone: ${fact}`),
    ...current.filter(isStricter).map((fact) => `stricter: ${fact}`),
  ];
}
