import { InvalidArgumentError } from "commander";
import { patternFault, subjectFault } from "../subjects/subject.ts";

// Parsers of flag values. Commander names the flag in front of each error.

export function agentName(value: string): string {
  if (/^\P{Cc}{1,128}$/u.test(value) && value === value.trim()) return value;
  throw new InvalidArgumentError("Use 1 to 128 characters on one line, with no space at the ends.");
}

/** For a stream or a queue group, whose name goes into subjects and the names of other things. */
export function plainName(value: string): string {
  if (/^[\w-]{1,64}$/.test(value)) return value;
  throw new InvalidArgumentError("Use 1 to 64 letters, digits, '_' and '-'.");
}

export function subject(value: string): string {
  return faultless(value, subjectFault(value));
}

export function pattern(value: string): string {
  return faultless(value, patternFault(value));
}

export function filePath(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("Give a path.");
  return value;
}

export function repeatable(parse: (value: string) => string = String) {
  return (value: string, earlier: string[] = []) => [...earlier, parse(value)];
}

function faultless(value: string, fault: string | undefined): string {
  if (fault) throw new InvalidArgumentError(`The subject ${fault}.`);
  return value;
}
