import type { Database } from "better-sqlite3";
import type { Deliveries } from "../delivery/deliveries.ts";
import type { LineLog } from "../lines/line-log.ts";

/** A newcomer to a channel has this many of its newest lines to read, or more if one is for it. */
const UNREAD_AT_FIRST = 20;

/** `mentions` is the separate position of `listen` with `mentions_only`. */
export type Scope = "all" | "mentions";

/** How far each reader has read in each channel. A position only moves forward. */
export class Positions {
  readonly #lines: LineLog;
  readonly #deliveries: Deliveries;
  readonly #get;
  readonly #advance;

  constructor(db: Database, lines: LineLog, deliveries: Deliveries) {
    this.#deliveries = deliveries;
    this.#lines = lines;
    this.#get = db
      .prepare<[string, string, Scope], number>(
        "SELECT line_id FROM positions WHERE reader = ? AND channel = ? AND scope = ?",
      )
      .pluck();
    this.#advance = db.prepare<[string, string, Scope, number]>(
      `INSERT INTO positions (reader, channel, scope, line_id) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET line_id = excluded.line_id WHERE excluded.line_id > line_id`,
    );
  }

  /** The id above which lines are unread. */
  of(reader: string, channel: string, scope: Scope): number {
    const position = this.#get.get(reader, channel, scope);
    if (position !== undefined) return position;
    if (scope === "mentions") return this.of(reader, channel, "all");
    const recent = this.#lines.newest(channel, UNREAD_AT_FIRST)[0]?.id ?? 1;
    return Math.min(recent, this.#deliveries.oldestUnseenIn(reader, channel) ?? recent) - 1;
  }

  /** Fixes where a newcomer starts, so that it skips nothing said from now on. Call inside a write. */
  start(reader: string, channel: string): void {
    this.advance(reader, channel, "all", this.of(reader, channel, "all"));
  }

  /** Call inside a write. */
  advance(reader: string, channel: string, scope: Scope, lineId: number): void {
    this.#advance.run(reader, channel, scope, lineId);
  }
}
