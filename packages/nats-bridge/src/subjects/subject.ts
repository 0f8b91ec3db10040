/** A server cuts the connection at a protocol line over 4 KB, which holds up to two subjects. */
const MAX_SUBJECT_BYTES = 1024;

/** Why `pattern` cannot be subscribed to, as the end of a sentence, or undefined if it can. */
export function patternFault(pattern: string): string | undefined {
  if (pattern === "") return "is empty";
  if (/[\s\p{Cc}]/u.test(pattern)) return "holds white space or a control character";
  if (Buffer.byteLength(pattern) > MAX_SUBJECT_BYTES) return `is over ${MAX_SUBJECT_BYTES} bytes`;
  const tokens = pattern.split(".");
  if (tokens.includes("")) return "has an empty token, from a dot at an end or two in a row";
  if (tokens.slice(0, -1).includes(">")) return "has a '>' that is not its last token";
  return undefined;
}

/** Why nothing can be published to `subject`, or undefined if something can. */
export function subjectFault(subject: string): string | undefined {
  const hasWildcard = subject.split(".").some((token) => token === "*" || token === ">");
  return patternFault(subject) ?? (hasWildcard ? "holds a wildcard" : undefined);
}

/** True if `pattern` matches every subject that `other` does. `other` may be a plain subject. */
export function covers(pattern: string, other: string): boolean {
  const tokens = pattern.split(".");
  const others = other.split(".");
  for (const [index, token] of tokens.entries()) {
    const theirs = others[index];
    if (theirs === undefined) return false;
    if (token === ">") return true;
    if (theirs === ">" || (token !== "*" && token !== theirs)) return false;
  }
  return tokens.length === others.length;
}

/** True if some subject matches both patterns. */
export function overlap(a: string, b: string): boolean {
  const [ours, theirs] = [a.split("."), b.split(".")];
  for (const [index, token] of ours.entries()) {
    const other = theirs[index];
    if (other === undefined) return false;
    if (token === ">" || other === ">") return true;
    if (token !== other && token !== "*" && other !== "*") return false;
  }
  return ours.length === theirs.length;
}
