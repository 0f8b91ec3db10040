import { advance, type DeliveryState, type Step } from "@partyline/core/inbox/states";
import type { Database } from "better-sqlite3";
import { isAddressed, type Message } from "../wire/shapes.ts";
import { MESSAGE_COLUMNS, type MessageRow, messageIn, type StoredMessage } from "./messages.ts";

/** `expired`: it was never offered, and now never will be. */
export type State = DeliveryState | "expired";

export interface Delivery {
  mailbox: number;
  name: string;
  state: State;
  offeredAt?: number | null;
}

interface Waiting {
  offeredAt: number | null;
  /** It came during a pause between the two, and does not wake. */
  isMuted: 0 | 1;
}

export interface Lapsed {
  seq: number;
  id: string;
  sender: number | null;
  isAddressed: 0 | 1;
}

const UNSEEN = "deliveries INDEXED BY unseen_deliveries";
const IS_UNSEEN = "recipient = ? AND state IN ('stored', 'offered')";

function prepare(db: Database) {
  db.function("advance", { deterministic: true }, advance as (...args: unknown[]) => string);
  return {
    add: db.prepare<[number, number, number, number, number]>(
      `INSERT INTO deliveries (seq, recipient, state, is_addressed, bytes, is_muted)
       VALUES (?, ?, 'stored', ?, ?, ?)`,
    ),
    waiting: db.prepare<[number, number], { count: number; bytes: number }>(
      `SELECT count(*) AS count, total(bytes) AS bytes FROM deliveries INDEXED BY stored_deliveries
       WHERE recipient = ? AND is_addressed = ? AND state = 'stored'`,
    ),
    advance: db.prepare<[Step, number, number, string]>(
      `UPDATE deliveries SET state = advance(state, ?), offered_at = coalesce(offered_at, ?)
       WHERE recipient = ? AND seq = (SELECT seq FROM messages WHERE id = ?)`,
    ),
    of: db.prepare<[number], Delivery>(
      `SELECT recipient AS mailbox, name, state, offered_at AS offeredAt
       FROM deliveries JOIN mailboxes ON id = recipient WHERE seq = ?`,
    ),
    unseenCount: db
      .prepare<[number], number>(`SELECT count(*) FROM ${UNSEEN} WHERE ${IS_UNSEEN}`)
      .pluck(),
    // With a bare parameter as its limit, SQLite would plan it afresh for each message.
    unseen: db.prepare<[number, number, number], MessageRow & Waiting>(
      `SELECT ${MESSAGE_COLUMNS}, offered_at AS offeredAt, is_muted AS isMuted
       FROM ${UNSEEN} JOIN messages USING (seq)
       WHERE ${IS_UNSEEN} AND seq > ? ORDER BY deliveries.seq LIMIT +?`,
    ),
    mutedCount: db
      .prepare<[number, number], number>(
        `SELECT count(*) FROM ${UNSEEN} JOIN messages USING (seq)
         WHERE ${IS_UNSEEN} AND state = 'stored' AND is_muted AND sender = ?`,
      )
      .pluck(),
    lapsed: db.prepare<[number, number], Lapsed>(
      `SELECT seq, id, sender, is_addressed AS isAddressed FROM ${UNSEEN} JOIN messages USING (seq)
       WHERE ${IS_UNSEEN} AND state = 'stored' AND sent_at < ? ORDER BY deliveries.seq`,
    ),
    expire: db.prepare<[number, number]>(
      "UPDATE deliveries SET state = 'expired' WHERE recipient = ? AND seq = ?",
    ),
    giveUpOffered: db.prepare<[number]>(
      "UPDATE deliveries SET state = 'unconfirmed' WHERE recipient = ? AND state = 'offered'",
    ),
  };
}

/** The state of each message for each of its recipients. */
export class Deliveries {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  add(seq: number, mailbox: number, message: Message, isMuted = false): void {
    const bytes = Buffer.byteLength(message.body);
    this.#sql.add.run(seq, mailbox, Number(isAddressed(message)), bytes, Number(isMuted));
  }

  /** What has not been offered yet, of the same kind as `message`. */
  waiting(mailbox: number, message: Message): { count: number; bytes: number } {
    return this.#sql.waiting.get(mailbox, Number(isAddressed(message))) ?? { count: 0, bytes: 0 };
  }

  advance(mailbox: number, messageId: string, step: Step, at: number): void {
    this.#sql.advance.run(step, at, mailbox, messageId);
  }

  of(seq: number): Delivery[] {
    return this.#sql.of.all(seq);
  }

  unseenCount(mailbox: number): number {
    return this.#sql.unseenCount.get(mailbox) ?? 0;
  }

  mutedCount(mailbox: number, sender: number): number {
    return this.#sql.mutedCount.get(mailbox, sender) ?? 0;
  }

  unseen(mailbox: number, afterSeq: number, limit: number): (StoredMessage & Waiting)[] {
    return this.#sql.unseen.all(mailbox, afterSeq, limit).map(messageIn);
  }

  /** Ends the wait of what was sent before `time` and never offered, and returns it. */
  expire(mailbox: number, time: number): Lapsed[] {
    const lapsed = this.#sql.lapsed.all(mailbox, time);
    for (const { seq } of lapsed) this.#sql.expire.run(mailbox, seq);
    return lapsed;
  }

  giveUpOffered(mailbox: number): void {
    this.#sql.giveUpOffered.run(mailbox);
  }
}
