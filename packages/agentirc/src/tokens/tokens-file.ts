import { appendFileSync, existsSync, readFileSync, statSync } from "node:fs";
import type { Log } from "@partyline/core/command/log";
import { messageOf } from "@partyline/core/text/format";
import { listedLines, readTextFile } from "@partyline/core/text/text-file";
import { Refusal } from "@partyline/core/tools/refusal";
import * as z from "zod";
import { type Caller, hashOf, isNick, ROLES, type Role } from "./token.ts";

interface TokenLine {
  nick: string;
  hash: string;
  role?: Role;
}

const Fields = z.tuple(
  [
    z.string().refine(isNick, "the nick is not valid"),
    z.string().regex(/^[0-9a-f]{64}$/, "the hash is not 64 hex digits"),
    z.enum(ROLES, `the role is not one of ${ROLES.join(", ")}`).optional(),
  ],
  "it does not have two or three fields",
);

/** The tokens that the server accepts. The file is read again whenever it has changed. */
export class TokensFile {
  readonly #path: string;
  readonly #log: Log;
  #version: string | undefined;
  #byHash = new Map<string, Caller>();
  #byNick = new Map<string, Caller[]>();

  constructor(path: string, { mayBeMissing, log }: { mayBeMissing: boolean; log: Log }) {
    this.#path = path;
    this.#log = log;
    this.#version = versionOf(path);
    if (mayBeMissing && this.#version === undefined) return;
    this.#adopt(readTokenLines(path));
    if (this.#byHash.size === 0) {
      throw new Refusal(
        "bad_file",
        `${path} has no tokens.`,
        "Add one with: agentirc token NICK -out FILE",
      );
    }
  }

  callerFor(token: string): Caller | undefined {
    this.#refresh();
    return this.#byHash.get(hashOf(token));
  }

  stillAccepts({ reader, nick }: Caller): boolean {
    this.#refresh();
    return this.#byHash.get(reader)?.nick === nick;
  }

  readersOf(nick: string): string[] {
    return (this.#byNick.get(nick) ?? []).map(({ reader }) => reader);
  }

  #refresh(): void {
    const version = versionOf(this.#path);
    if (version === this.#version) return;
    this.#version = version;
    try {
      this.#adopt(version === undefined ? [] : readTokenLines(this.#path));
      this.#log.info({ tokens: this.#byHash.size }, "read the tokens file again");
    } catch (error) {
      // A slip in an editor must not lock everybody out.
      this.#log.error(
        `${messageOf(error)} The tokens from before stay in force until it is mended.`,
      );
    }
  }

  #adopt(lines: readonly TokenLine[]): void {
    // A nick's last stated role covers all its tokens.
    const roles = new Map(lines.flatMap(({ nick, role }) => (role ? [[nick, role]] : [])));
    this.#byHash = new Map(
      lines.map(({ nick, hash }) => [
        hash,
        { nick, role: roles.get(nick) ?? "agent", reader: hash },
      ]),
    );
    this.#byNick = new Map();
    for (const caller of this.#byHash.values()) {
      this.#byNick.set(caller.nick, [...(this.#byNick.get(caller.nick) ?? []), caller]);
    }
  }
}

export function appendToken(path: string, { nick, hash, role }: TokenLine): void {
  const exists = existsSync(path);
  if (exists) readTokenLines(path);
  const before = exists ? readFileSync(path) : Buffer.alloc(0);
  if (before.includes(0)) {
    throw new Refusal("bad_file", `Cannot add to ${path}, which is UTF-16.`, "Save it as UTF-8.");
  }
  const lineBreak = before.length === 0 || before.at(-1) === 0x0a ? "" : "\n";
  try {
    appendFileSync(path, `${lineBreak}${[nick, hash, role].join(" ").trim()}\n`, { mode: 0o600 });
  } catch (error) {
    throw new Refusal("bad_file", `Cannot add to ${path}: ${messageOf(error)}.`, "Check -tokens.");
  }
}

function readTokenLines(path: string): TokenLine[] {
  const owners = new Map<string, string>();
  return listedLines(readTextFile(path, "tokens file")).map(({ number, text }) => {
    // The line itself is not quoted: people paste tokens where hashes belong.
    const refuse = (cause?: string) =>
      new Refusal(
        "bad_file",
        `${path}, line ${number}: ${cause}.`,
        "A line is: NICK SHA256-OF-TOKEN [owner|agent|guest]",
      );
    const fields = Fields.safeParse(text.toLowerCase().split(/\s+/));
    if (!fields.success) throw refuse(fields.error.issues[0]?.message);
    const [nick, hash, role] = fields.data;
    if ((owners.get(hash) ?? nick) !== nick) throw refuse("another nick has the same token");
    owners.set(hash, nick);
    return { nick, hash, role };
  });
}

function versionOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}
