import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Log } from "@partyline/core/command/log";
import { openDatabase, takeLock } from "@partyline/core/storage/open-database";
import { messageOf } from "@partyline/core/text/format";
import type { Clock } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import Database from "better-sqlite3";
import { hasGoFiles, importGoFiles } from "../import/import.ts";
import { MIGRATIONS } from "./migrations.ts";

export interface DataDirectory {
  db: Database.Database;
  close(): void;
}

/** For the one server of a directory. A directory of the Go server is imported first. */
export async function openForServing(
  directory: string,
  context: { clock: Clock; log: Log },
): Promise<DataDirectory> {
  const refuse = (cause: string) =>
    new Refusal("bad_setup", `Cannot use ${directory}: ${cause}.`, "Give -data another directory.");
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const lock = takeLock(Database, join(directory, "serve.lock"));
  if (!lock) throw refuse("another server is running on it");
  const path = databaseIn(directory);
  if (!existsSync(path) && hasGoFiles(directory))
    await importGoFiles(directory, { ...context, path, open });
  const db = open(path);
  return {
    db,
    close() {
      db.close();
      lock.release();
    },
  };
}

/** For a command that works beside a running server. */
export function openExisting(directory: string): Database.Database {
  if (hasDatabase(directory)) return open(databaseIn(directory));
  const next = hasGoFiles(directory)
    ? "Run agentirc serve once, to import its files."
    : "Check -data.";
  throw new Refusal("bad_setup", `${directory} has no database.`, next);
}

export function hasDatabase(directory: string): boolean {
  return existsSync(databaseIn(directory));
}

function databaseIn(directory: string): string {
  return join(directory, "agentirc.db");
}

function open(path: string): Database.Database {
  const db = openDatabase(Database, path, MIGRATIONS);
  // What is redacted or deleted must not linger in free pages.
  db.pragma("secure_delete = ON");
  return db;
}
