import { readTextFile } from "@partyline/core/text/text-file";
import { Refusal } from "@partyline/core/tools/refusal";

export function readTokenFile(path: string): string {
  const token = readTextFile(path, "token file").trim();
  if (/^[!-~]{1,1024}$/.test(token)) return token;
  throw new Refusal(
    "bad_file",
    `${path} does not hold just one token.`,
    "Give --token-file the file that agentirc token wrote with -out.",
  );
}
