import { codeOf, messageOf } from "../text/format.ts";
import { Refusal } from "../tools/refusal.ts";
import { Sql } from "./sql.ts";
import type { Sqlite } from "./sqlite.ts";

interface Write {
  /** Does the work, and returns the step that reports it once the commit is on disk. */
  apply(): () => void;
  fail(error: unknown): void;
}

/** Commits the writes of one event-loop turn together, so that they share one sync to disk. */
export class GroupCommit {
  readonly #db: Sqlite;
  readonly #sql: Sql;
  readonly #waiting: Write[] = [];

  constructor(db: Sqlite) {
    this.#db = db;
    this.#sql = new Sql(db);
  }

  /** Resolves when `work` is on disk. If it throws, its own changes alone are undone. */
  write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const apply = () => {
        const result = work();
        return () => resolve(result);
      };
      const fail = (error: unknown) => reject(explainStorageError(error));
      if (this.#waiting.push({ apply, fail }) === 1) setImmediate(() => this.flush());
    });
  }

  /** For a rare write that must not let anything else happen before it is on disk. */
  writeNow<Result>(work: () => Result): Result {
    try {
      return this.#sql.transaction(work);
    } catch (error) {
      throw explainStorageError(error);
    }
  }

  flush(): void {
    const writes = this.#waiting.splice(0);
    if (writes.length === 0) return;
    try {
      const reports = this.#sql.transaction(() => writes.map((write) => this.#attempt(write)));
      for (const report of reports) report();
    } catch (error) {
      for (const write of writes) write.fail(error);
    }
  }

  #attempt(write: Write): () => void {
    this.#sql.run("SAVEPOINT one_write");
    try {
      const report = write.apply();
      this.#sql.run("RELEASE one_write");
      return report;
    } catch (error) {
      // Some errors, a full disk among them, end the whole transaction.
      if (!this.#db.inTransaction) throw error;
      this.#db.exec("ROLLBACK TO one_write; RELEASE one_write");
      return () => write.fail(error);
    }
  }
}

function explainStorageError(error: unknown): unknown {
  if (!/^SQLITE_(FULL|IOERR|READONLY|CORRUPT|BUSY)/.test(codeOf(error) ?? "")) return error;
  return new Refusal(
    "storage_failed",
    `The database refused the write: ${messageOf(error)}.`,
    "Nothing was stored or sent. Check the disk, then try again.",
  );
}
