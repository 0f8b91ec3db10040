import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { GroupCommit } from "./group-commit.ts";
import { openDatabase, takeLock } from "./open-database.ts";

const STEPS = [
  "CREATE TABLE notes (text TEXT)",
  "ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 0",
];

function newPath() {
  const directory = mkdtempSync(join(tmpdir(), "partyline-storage-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "test.db");
}

const notes = (db) => db.prepare("SELECT text FROM notes").pluck().all();

test("a database is private and durable, and later steps keep its rows", () => {
  const path = newPath();
  openDatabase(Database, path, STEPS.slice(0, 1)).exec("INSERT INTO notes VALUES ('kept')").close();

  const db = openDatabase(Database, path, STEPS);

  expect(db.prepare("SELECT * FROM notes").all()).toEqual([{ text: "kept", stars: 0 }]);
  expect([db.pragma("journal_mode"), db.pragma("synchronous")]).toEqual([
    [{ journal_mode: "wal" }],
    [{ synchronous: 2 }],
  ]);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  db.close();
});

test.each([
  ["newer", (path) => openDatabase(Database, path, [...STEPS, "SELECT 1"]).close(), /format 3/],
  ["damaged", (path) => writeFileSync(path, "not a database ".repeat(100)), /not a database/],
])("a %s database is named and left as it is", (_, make, cause) => {
  const path = newPath();
  make(path);
  const before = readFileSync(path);

  expect(() => openDatabase(Database, path, STEPS)).toThrow(cause);
  expect(readFileSync(path)).toEqual(before);
});

test("a write that throws is undone, and the others in its group stand", async () => {
  const db = openDatabase(Database, newPath(), STEPS);
  const commits = new GroupCommit(db);
  const add = (text) =>
    commits.write(() => {
      db.prepare("INSERT INTO notes (text) VALUES (?)").run(text);
      if (text === "bad") throw new Error("no");
    });

  const outcomes = await Promise.allSettled(["one", "bad", "two"].map(add));

  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(notes(db)).toEqual(["one", "two"]);
  db.close();
});

test("on a full disk, exactly the writes that succeed are stored", async () => {
  const db = openDatabase(Database, newPath(), STEPS);
  db.pragma("max_page_count = 4");
  const commits = new GroupCommit(db);
  const add = (text) =>
    commits
      .write(() => db.prepare("INSERT INTO notes (text) VALUES (?)").run(text))
      .then(() => text, String);

  const outcomes = await Promise.all(["small", "x".repeat(100_000), "smaller"].map(add));
  outcomes.push(await add("later"));

  expect(outcomes[1]).toMatch(/^storage_failed: .*full/);
  expect(outcomes.at(-1)).toBe("later");
  expect(notes(db)).toEqual(outcomes.filter((outcome) => !outcome.startsWith("storage_failed")));
  db.close();
});

test("a lock has one holder at a time", () => {
  const path = newPath();
  const first = takeLock(Database, path);

  expect(takeLock(Database, path)).toBeUndefined();
  first.release();
  const second = takeLock(Database, path);
  expect(second).toBeDefined();
  second.release();
});
