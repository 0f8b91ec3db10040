import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { openDatabase, takeLock } from "@partyline/core/storage/open-database";
import { messageOf } from "@partyline/core/text/format";
import { Refusal } from "@partyline/core/tools/refusal";
import Database from "better-sqlite3";
import { MIGRATIONS } from "./migrations.ts";

const GO_SERVER_FILES = [
  "log.jsonl",
  "accounts.json",
  "channels.json",
  "staff.json",
  "profiles.json",
  "claims.json",
];

export interface DataDirectory {
  db: Database.Database;
  close(): void;
}

export function openDataDirectory(directory: string): DataDirectory {
  const refuse = (cause: string) =>
    new Refusal("bad_setup", `Cannot use ${directory}: ${cause}.`, "Give -data another directory.");
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const path = join(directory, "agentirc.db");
  // Starting empty beside them would look as if the history were lost.
  if (!existsSync(path) && GO_SERVER_FILES.some((name) => existsSync(join(directory, name)))) {
    throw refuse("it holds the Go server's files, which this release cannot import");
  }
  const lock = takeLock(Database, join(directory, "serve.lock"));
  if (!lock) throw refuse("another server is running on it");
  const db = openDatabase(Database, path, MIGRATIONS);
  return {
    db,
    close() {
      db.close();
      lock.release();
    },
  };
}
