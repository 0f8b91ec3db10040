import type { Sql } from "../server/sql.ts";

export interface Claim {
  /** Null for an imported claim, which belongs to every token of its nick. */
  reader: string | null;
  nick: string;
  /** Null is every project. */
  project: string | null;
  path: string;
  note: string | null;
  expiresAt: number;
}

export type StoredClaim = Claim & { rowid: number };

export class Claims {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** By expiry, then path. */
  live(now: number): StoredClaim[] {
    return this.#sql.rows(
      `SELECT rowid, reader, nick, project, path, note, expires_at AS expiresAt
       FROM claims WHERE expires_at > ? ORDER BY expires_at, path`,
      now,
    );
  }

  add(claim: Claim): void {
    this.#sql.run(
      "INSERT INTO claims VALUES (:reader, :nick, :project, :path, :note, :expiresAt)",
      claim,
    );
  }

  remove(claims: readonly StoredClaim[]): void {
    for (const { rowid } of claims) this.#sql.run("DELETE FROM claims WHERE rowid = ?", rowid);
  }

  dropNotesAnnouncedIn({ nick, text }: { nick: string; text: string }): void {
    this.#sql.run(
      "UPDATE claims SET note = NULL WHERE nick = ? AND instr(?, ': ' || note)",
      nick,
      text,
    );
  }

  sweep(now: number): void {
    this.#sql.run("DELETE FROM claims WHERE expires_at <= ?", now);
  }
}
