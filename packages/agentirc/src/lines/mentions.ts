const NICK = "[a-z][a-z0-9_-]{0,15}";
const WITH_AT_SIGN = new RegExp(`(?<![a-z0-9_-])@(${NICK})(?![a-z0-9_-])`, "gi");
const AT_THE_START = new RegExp(String.raw`^\s*(${NICK})\s*[:,]`, "gi");

/** The nicks that `text` addresses: `@ada` anywhere, or `ada:` or `ada,` at the start. */
export function mentionedNicks(text: string): Set<string> {
  const matches = [...text.matchAll(WITH_AT_SIGN), ...text.matchAll(AT_THE_START)];
  return new Set(matches.map(([, nick = ""]) => nick.toLowerCase()));
}
