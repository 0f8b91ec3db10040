import { advance, type ReceiptBatch, type Step } from "@partyline/core/inbox/states";
import { GroupCommit } from "@partyline/core/storage/group-commit";
import { openDatabase } from "@partyline/core/storage/open-database";
import { Refusal } from "@partyline/core/tools/refusal";
import Database from "better-sqlite3";
import type { Message } from "../wire/protocol.ts";
import { MAILBOX_BYTES } from "./bounds.ts";
import { MIGRATIONS } from "./migrations.ts";

export interface StoredMessage extends Message {
  seq: number;
  offeredAt: number | null;
}

function prepare(db: Database.Database) {
  db.function("advance", { deterministic: true }, advance as (...args: unknown[]) => string);
  return {
    mailbox: db.prepare<[string], string>("SELECT name FROM mailboxes WHERE name = ?").pluck(),
    openMailbox: db.prepare<[string]>("INSERT OR REPLACE INTO mailboxes VALUES (?)"),
    seqOf: db.prepare<[string], number>("SELECT seq FROM messages WHERE id = ?").pluck(),
    waiting: db.prepare<[string], { count: number; bytes: number }>(
      `SELECT count(*) AS count, total(bytes) AS bytes
       FROM deliveries WHERE recipient = ? AND state = 'stored'`,
    ),
    addMessage: db.prepare<[Message]>(
      `INSERT INTO messages (id, sender, in_reply_to, sent_at, body)
       VALUES (:id, :from, :inReplyTo, :sentAt, :body)`,
    ),
    addDelivery: db.prepare<[number, string, number]>(
      "INSERT INTO deliveries (seq, recipient, state, bytes) VALUES (?, ?, 'stored', ?)",
    ),
    advance: db.prepare<[Step, number, string, string]>(
      `UPDATE deliveries SET state = advance(state, ?), offered_at = coalesce(offered_at, ?)
       WHERE recipient = ? AND seq = (SELECT seq FROM messages WHERE id = ?)`,
    ),
    nextUnseen: db.prepare<[string, number], StoredMessage>(
      `SELECT seq, id, sender AS "from", body, in_reply_to AS inReplyTo, sent_at AS sentAt,
              offered_at AS offeredAt
       FROM deliveries JOIN messages USING (seq)
       WHERE recipient = ? AND state IN ('stored', 'offered') AND seq > ?
       ORDER BY seq LIMIT 1`,
    ),
  };
}

/** Every name's mailbox, on disk. Only the daemon opens it. */
export class MailStore {
  readonly #db: Database.Database;
  readonly #commits: GroupCommit;
  readonly #sql: ReturnType<typeof prepare>;

  constructor(path: string) {
    this.#db = openDatabase(Database, path, MIGRATIONS);
    this.#commits = new GroupCommit(this.#db);
    this.#sql = prepare(this.#db);
  }

  /** The name as it was last registered, if it ever was. */
  mailbox(name: string): string | undefined {
    return this.#sql.mailbox.get(name);
  }

  openMailbox(name: string): void {
    if (this.mailbox(name) !== name) this.#commits.writeNow(() => this.#sql.openMailbox.run(name));
  }

  /** Resolves with the message's place in the log once it is on disk. A repeat changes nothing. */
  post(message: Message, recipient: string, maxWaiting: number): Promise<number> {
    const sql = this.#sql;
    return this.#commits.write(() => {
      const earlier = sql.seqOf.get(message.id);
      if (earlier !== undefined) return earlier;
      const bytes = Buffer.byteLength(message.body);
      const waiting = sql.waiting.get(recipient) ?? { count: 0, bytes: 0 };
      if (waiting.count >= maxWaiting || waiting.bytes + bytes > MAILBOX_BYTES) {
        throw new Refusal(
          "mailbox_full",
          `${recipient} has ${waiting.count} messages waiting, and no room for more.`,
          "Nothing was sent. Try again when they have read some.",
        );
      }
      const seq = Number(sql.addMessage.run(message).lastInsertRowid);
      sql.addDelivery.run(seq, recipient, bytes);
      if (message.inReplyTo)
        sql.advance.run("answered", message.sentAt, message.from, message.inReplyTo);
      return seq;
    });
  }

  record(recipient: string, batch: ReceiptBatch, at: number): Promise<void> {
    return this.#commits.write(() => {
      for (const [id, receipt] of batch) this.#sql.advance.run(receipt, at, recipient, id);
    });
  }

  nextUnseen(recipient: string, afterSeq: number): StoredMessage | undefined {
    return this.#sql.nextUnseen.get(recipient, afterSeq);
  }

  hasUnseen(recipient: string): boolean {
    return this.nextUnseen(recipient, 0) !== undefined;
  }

  close(): void {
    this.#commits.flush();
    this.#db.close();
  }
}
