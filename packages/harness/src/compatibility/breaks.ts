const BOUND = /^(\S+) ((?:min|max)\w+) (\S+)$/;
const REQUIRED = /^(\S+)\.\w+ is required$/;
const OTHER_RULE = /^(\S+) (?:pattern|format|const) /;

/**
 * What a program written against the `released` facts would find broken. What it could do must
 * remain, and nothing that it used may have gained a rule.
 */
export function breaks(released: readonly string[], current: readonly string[]): string[] {
  const isRule = (fact: string) => [BOUND, REQUIRED, OTHER_RULE].some((form) => form.test(fact));
  const existed = (place?: string) => released.some((fact) => fact.startsWith(`${place} `));
  const isLooserBound = (fact: string) => {
    const [, place, rule = "", limit] = BOUND.exec(fact) ?? [];
    const before = Number(
      released.find((each) => each.startsWith(`${place} ${rule} `))?.split(" ")[2],
    );
    return rule.startsWith("max") ? Number(limit) >= before : Number(limit) <= before;
  };
  const gone = released.filter((fact) => !isRule(fact) && !current.includes(fact));
  const stricter = current
    .filter((fact) => isRule(fact) && !released.includes(fact) && !isLooserBound(fact))
    .filter((fact) => existed(REQUIRED.exec(fact)?.[1] ?? fact.split(" ")[0]));
  return [...gone.map((fact) => `gone: ${fact}`), ...stricter.map((fact) => `stricter: ${fact}`)];
}
