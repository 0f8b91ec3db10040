import { createHash } from "node:crypto";
import { constants, fstatSync, openSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fitsSocket, USER_ID } from "@partyline/core/ipc/private-paths";
import { messageOf } from "@partyline/core/text/format";
import { Refusal } from "@partyline/core/tools/refusal";
import type { Home } from "./home.ts";

const STEM = `bobnet-mcp-${USER_ID}`;

/** The usual path, one of this home's own for when another daemon has that, and one outside TMPDIR. */
export function socketPaths(home: Home): string[] {
  const own = `${STEM}-${createHash("sha256").update(home.path).digest("hex").slice(0, 8)}.sock`;
  const usual = [`${STEM}.sock`, own].map((name) => {
    const path = resolve(tmpdir(), name);
    return fitsSocket(path) ? path : join("/tmp", name);
  });
  return [...usual, join("/tmp", own)];
}

export function defaultLogPath(): string {
  return resolve(tmpdir(), `${STEM}.log`);
}

/** Opens the log to append. Anyone can plant a file or a link in /tmp, so it must be our own. */
export function openLog(path: string): number {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW } = constants;
  try {
    const fd = openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW, 0o600);
    if (fstatSync(fd).uid !== USER_ID) throw new Error("another user owns it");
    return fd;
  } catch (error) {
    throw new Refusal(
      "bad_setup",
      `Cannot write the log ${path}: ${messageOf(error)}.`,
      "Remove it, or set TMPDIR to a directory of your own.",
    );
  }
}
