import { advance, type ReceiptBatch, type Step } from "@partyline/core/inbox/states";
import type { Clock } from "@partyline/core/time/clock";
import type { Database } from "better-sqlite3";
import type { Line } from "../lines/line.ts";
import { LINE_COLUMNS } from "../lines/line-log.ts";
import type { MailEvent } from "./protocol.ts";

const UNSEEN = "reader = ? AND state IN ('stored', 'offered')";

function prepare(db: Database) {
  db.function("advance", { deterministic: true }, advance as (...args: unknown[]) => string);
  return {
    add: db.prepare<[string, number]>(
      "INSERT INTO deliveries (reader, line_id, state) VALUES (?, ?, 'stored')",
    ),
    advance: db.prepare<[Step, number, string, number]>(
      `UPDATE deliveries SET state = advance(state, ?), offered_at = coalesce(offered_at, ?)
       WHERE reader = ? AND line_id = ?`,
    ),
    isUnseen: db.prepare<[string, number]>(
      `SELECT 1 FROM deliveries WHERE ${UNSEEN} AND line_id = ?`,
    ),
    oldestUnseen: db
      .prepare<[string, string], number>(
        `SELECT line_id FROM deliveries INDEXED BY unseen_deliveries JOIN lines ON id = line_id
         WHERE ${UNSEEN} AND channel = ? ORDER BY line_id LIMIT 1`,
      )
      .pluck(),
    unseen: db.prepare<[string, number, number], Line & { offeredAt: number | null }>(
      `SELECT ${LINE_COLUMNS}, offered_at AS offeredAt
       FROM deliveries INDEXED BY unseen_deliveries JOIN lines ON id = line_id
       WHERE ${UNSEEN} AND line_id > ? ORDER BY line_id LIMIT ?`,
    ),
  };
}

/** The delivery state of each addressed line, for each token that it was addressed to. */
export class Deliveries {
  readonly #sql: ReturnType<typeof prepare>;
  readonly #clock: Clock;

  constructor(db: Database, clock: Clock) {
    this.#clock = clock;
    this.#sql = prepare(db);
  }

  add(reader: string, line: Line): void {
    this.#sql.add.run(reader, line.id);
  }

  record(reader: string, receipts: ReceiptBatch): void {
    const now = this.#clock.now();
    for (const [id, receipt] of receipts) this.#sql.advance.run(receipt, now, reader, Number(id));
  }

  markAnswered(reader: string, lineId: number): void {
    this.#sql.advance.run("answered", this.#clock.now(), reader, lineId);
  }

  unseenAmong(reader: string, lines: readonly Line[]): number[] {
    return lines.map(({ id }) => id).filter((id) => this.#sql.isUnseen.get(reader, id));
  }

  oldestUnseenIn(reader: string, channel: string): number | undefined {
    return this.#sql.oldestUnseen.get(reader, channel);
  }

  unseenAfter(reader: string, lineId: number, limit: number): MailEvent[] {
    return this.#sql.unseen
      .all(reader, lineId, limit)
      .map(({ offeredAt, ...line }) => ({ line, offeredAt }));
  }
}
