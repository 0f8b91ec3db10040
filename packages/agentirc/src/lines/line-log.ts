import { Refusal } from "@partyline/core/tools/refusal";
import type { Database } from "better-sqlite3";
import type { Line, LineKind } from "./line.ts";
import { mentionedNicks } from "./mentions.ts";

const MAX_CHANNELS = 1000;

export const LINE_COLUMNS = "id, channel, nick, kind, text, reply_to AS replyTo, at";

export type Draft = Omit<Line, "id"> & { kind: LineKind };

/** A channel's lines above an id, or only those in which others mention or answer a nick. */
export interface Range {
  channel: string;
  after: number;
  mentioning: string | null;
}

const ADDRESSES = `nick != :mentioning AND (mentions(text, :mentioning)
  OR :mentioning = (SELECT nick FROM lines AS answered WHERE answered.id = lines.reply_to))`;

const IN_RANGE = `channel = :channel AND id > :after AND (:mentioning IS NULL OR (${ADDRESSES}))`;

function prepare(db: Database) {
  db.function("mentions", { deterministic: true }, (text, nick) =>
    Number(mentionedNicks(String(text)).has(String(nick))),
  );
  return {
    insert: db.prepare<[Draft]>(
      `INSERT INTO lines (channel, nick, kind, text, reply_to, at)
       VALUES (:channel, :nick, :kind, :text, :replyTo, :at)`,
    ),
    addChannel: db.prepare<[string]>("INSERT OR IGNORE INTO channels VALUES (?)"),
    countChannels: db.prepare<[], number>("SELECT count(*) FROM channels").pluck(),
    byId: db.prepare<[number], Line>(`SELECT ${LINE_COLUMNS} FROM lines WHERE id = ?`),
    lastId: db.prepare<[], number | null>("SELECT max(id) FROM lines").pluck(),
    hasSpoken: db.prepare<[string, string]>(
      "SELECT 1 FROM lines WHERE channel = ? AND nick = ? LIMIT 1",
    ),
    oldest: db.prepare<[Range, number], Line>(
      `SELECT ${LINE_COLUMNS} FROM lines WHERE ${IN_RANGE} ORDER BY id LIMIT ?`,
    ),
    count: db.prepare<[Range], number>(`SELECT count(*) FROM lines WHERE ${IN_RANGE}`).pluck(),
    newest: db.prepare<[string, number, number], Line>(
      `SELECT ${LINE_COLUMNS} FROM lines WHERE channel = ? AND id < ? ORDER BY id DESC LIMIT ?`,
    ),
  };
}

/** Everything that was ever said, in one sequence. Lists are oldest first. */
export class LineLog {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  /** Call inside a write. */
  append(draft: Draft): Line {
    const isNewChannel = this.#sql.addChannel.run(draft.channel).changes > 0;
    if (isNewChannel && (this.#sql.countChannels.get() ?? 0) > MAX_CHANNELS) {
      throw new Refusal(
        "bad_input",
        `This server has ${MAX_CHANNELS} channels.`,
        "Use one of them.",
      );
    }
    return { id: Number(this.#sql.insert.run(draft).lastInsertRowid), ...draft };
  }

  get(id: number): Line | undefined {
    return this.#sql.byId.get(id);
  }

  lastId(): number {
    return this.#sql.lastId.get() ?? 0;
  }

  hasSpoken(nick: string, channel: string): boolean {
    return this.#sql.hasSpoken.get(channel, nick) !== undefined;
  }

  oldest(range: Range, limit: number): Line[] {
    return this.#sql.oldest.all(range, limit);
  }

  count(range: Range): number {
    return this.#sql.count.get(range) ?? 0;
  }

  newest(channel: string, limit: number, before = Number.MAX_SAFE_INTEGER): Line[] {
    return this.#sql.newest.all(channel, before, limit).reverse();
  }
}
