import { rmSync, writeFileSync } from "node:fs";
import { codeOf, messageOf } from "@partyline/core/text/format";
import { Refusal } from "@partyline/core/tools/refusal";
import { isNick, NICK_RULE } from "@partyline/core/tools/specs/agentirc/fields";
import type { Role } from "../access/caller.ts";
import { hashOf, newToken } from "../tokens/token.ts";
import { appendToken } from "../tokens/token-lines.ts";

interface Flags {
  out: string;
  tokens: string;
  role?: Role;
}

export function token(given: string, { out, tokens, role }: Flags): void {
  const nick = given.trim().toLowerCase();
  if (!isNick(nick)) {
    throw new Refusal("bad_input", `${JSON.stringify(given)} is not a nick.`, `It ${NICK_RULE}.`);
  }
  const secret = newToken();
  try {
    writeFileSync(out, `${secret}\n`, { flag: "wx", mode: 0o600 });
  } catch (error) {
    const cause = codeOf(error) === "EEXIST" ? "it exists, and may hold a token" : messageOf(error);
    throw new Refusal("bad_file", `Cannot write ${out}: ${cause}.`, "Give -out another path.");
  }
  try {
    appendToken(tokens, { nick, hash: hashOf(secret), role });
  } catch (error) {
    rmSync(out);
    throw error;
  }
  console.log(`The token of ${nick} is in ${out}. Its hash was added to ${tokens}.`);
}
