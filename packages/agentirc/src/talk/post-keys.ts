import type { Sql } from "@partyline/core/storage/sql";
import { DAY } from "@partyline/core/time/clock";
import type { Line } from "../lines/line.ts";

/** Which line each idempotency key has posted. A key is remembered for at least a day. */
export class PostKeys {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  lineIdOf(reader: string, key: string): number | undefined {
    return this.#sql.value(
      "SELECT line_id FROM post_keys WHERE reader = ? AND key = ?",
      reader,
      key,
    );
  }

  add(reader: string, key: string, { id, at }: Line): void {
    this.#sql.run("INSERT OR REPLACE INTO post_keys VALUES (?, ?, ?, ?)", reader, key, id, at);
  }

  sweep(now: number): void {
    this.#sql.run("DELETE FROM post_keys WHERE at < ?", now - DAY);
  }
}
