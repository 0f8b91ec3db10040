import { randomBytes } from "node:crypto";
import type { Sql } from "@partyline/core/storage/sql";
import { DAY } from "@partyline/core/time/clock";
import type { StaffRole } from "@partyline/core/tools/specs/agentirc/fields";
import { hashOf } from "../tokens/token.ts";

export const INVITE_MS = 7 * DAY;

/** Stands for the nick in the invite of a first run, whose taker chooses one. */
export const FIRST_ACCOUNT = "";

export interface Invite {
  nick: string;
  role: StaffRole;
  codeHash: string;
  /** Null if it came from the command line. */
  invitedBy: string | null;
  expiresAt: number;
}

const INVITES = `SELECT nick, role, code_hash AS codeHash, invited_by AS invitedBy, expires_at AS expiresAt
  FROM invites WHERE expires_at > ?`;

/** Server roles, invitations to them, and suspensions. */
export class Staff {
  readonly #sql: Sql;
  /** As committed. Every request asks, and only the server changes them. */
  #suspended?: Set<string>;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  roleOf(nick: string): StaffRole | undefined {
    return this.#sql.value("SELECT role FROM staff WHERE nick = ?", nick);
  }

  all(): { nick: string; role: StaffRole }[] {
    return this.#sql.rows("SELECT * FROM staff ORDER BY nick");
  }

  setRole(nick: string, role: StaffRole | undefined): void {
    if (role) this.#sql.run("INSERT OR REPLACE INTO staff VALUES (?, ?)", nick, role);
    else this.#sql.run("DELETE FROM staff WHERE nick = ?", nick);
  }

  invite(nick: string, now: number): Invite | undefined {
    return this.#sql.row(`${INVITES} AND nick = ?`, now, nick);
  }

  invites(now: number): Invite[] {
    return this.#sql.rows(`${INVITES} AND nick != '' ORDER BY nick`, now);
  }

  /** Returns the code, which is not kept. */
  issueInvite(invite: Pick<Invite, "nick" | "role" | "invitedBy">, now: number): string {
    const code = `claim_${randomBytes(16).toString("hex")}`;
    this.saveInvite({ ...invite, codeHash: hashOf(code), expiresAt: now + INVITE_MS });
    return code;
  }

  saveInvite(invite: Invite): void {
    this.#sql.run(
      "INSERT OR REPLACE INTO invites VALUES (:nick, :role, :codeHash, :invitedBy, :expiresAt)",
      invite,
    );
  }

  withdrawInvite(nick: string): void {
    this.#sql.run("DELETE FROM invites WHERE nick = ?", nick);
  }

  isSuspended(nick: string): boolean {
    const sql = this.#sql;
    if (sql.db.inTransaction) return sql.has("SELECT 1 FROM suspensions WHERE nick = ?", nick);
    this.#suspended ??= new Set(sql.values("SELECT nick FROM suspensions"));
    return this.#suspended.has(nick);
  }

  setSuspended(nick: string, on: boolean): void {
    this.#suspended = undefined;
    this.#sql.run(
      on
        ? "INSERT OR IGNORE INTO suspensions VALUES (?)"
        : "DELETE FROM suspensions WHERE nick = ?",
      nick,
    );
  }

  sweep(now: number): void {
    this.#sql.run("DELETE FROM invites WHERE expires_at <= ?", now);
  }
}
