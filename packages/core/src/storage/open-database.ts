import { closeSync, existsSync, openSync, statSync, truncateSync } from "node:fs";
import { isForeign } from "../ipc/private-paths.ts";
import { codeOf, messageOf } from "../text/format.ts";
import { Refusal } from "../tools/refusal.ts";
import { Sql } from "./sql.ts";
import type { Sqlite, SqliteDriver } from "./sqlite.ts";

/**
 * Opens a database whose commits survive a power cut, and brings it up to date.
 * `migrations` may only ever be appended to: the format version is the number applied.
 * `checkWhole` reads every page first, and so finds any damage before anything is written.
 */
export function openDatabase<Db extends Sqlite>(
  Driver: SqliteDriver<Db>,
  path: string,
  migrations: readonly string[],
  { checkWhole = false } = {},
): Db {
  let db: Db | undefined;
  try {
    createPrivately(path);
    db = new Driver(path);
    if (checkWhole && db.pragma("quick_check(1)", { simple: true }) !== "ok")
      throw new Error("it is damaged");
    migrate(db, path, migrations);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      "bad_file",
      `Cannot open the database ${path}: ${messageOf(error)}.`,
      "It was left as it is. If it is damaged, restore a backup or move it away.",
    );
  }
}

function migrate(db: Sqlite, path: string, migrations: readonly string[]): void {
  const version = Number(db.pragma("user_version", { simple: true }));
  if (version > migrations.length) {
    throw new Refusal(
      "version_mismatch",
      `The database ${path} has format ${version}, and this release reads up to ${migrations.length}.`,
      "It was left as it is. Upgrade to the release that wrote it.",
    );
  }
  if (version === 0 && db.pragma("schema_version", { simple: true }) !== 0) {
    throw new Error("it belongs to another program");
  }
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  // The journal of a savepoint would otherwise be a file.
  db.pragma("temp_store = MEMORY");
  db.pragma("wal_autocheckpoint = 4000");
  db.pragma("foreign_keys = ON");
  if (version === migrations.length) return;
  new Sql(db).transaction(() => {
    for (const migration of migrations.slice(version)) db.exec(migration);
    db.pragma(`user_version = ${migrations.length}`);
  });
}

/**
 * Takes a lock that one process at a time can hold, or returns undefined if another has it.
 * It is SQLite's file lock, which the kernel frees however the holder ends, so it is never stale.
 */
export function takeLock(
  Driver: SqliteDriver<Sqlite>,
  path: string,
): { release(): void } | undefined {
  let db: Sqlite | undefined;
  try {
    if (isForeign(path)) throw new Error("another user owns it");
    createPrivately(path);
    // Nothing is ever written to a lock, so one with content is not held, and SQLite would refuse it.
    if (statSync(path).size > 0) truncateSync(path);
    db = new Driver(path, { timeout: 0 });
    db.pragma("journal_mode = MEMORY");
    db.exec("BEGIN IMMEDIATE");
    return { release: () => void db?.close() };
  } catch (error) {
    db?.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw new Refusal(
      "bad_file",
      `Cannot use the lock ${path}: ${messageOf(error)}.`,
      "It holds no data: check its permissions, or delete it.",
    );
  }
}

/** SQLite would create the file with the umask's mode; its side files copy the mode it finds. */
function createPrivately(path: string): void {
  // Closing any descriptor of a file drops this process's locks on it, so open only a new one.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
}
