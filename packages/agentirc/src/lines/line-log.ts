import type { Sql } from "@partyline/core/storage/sql";
import type { SearchIndex } from "../search/search-index.ts";
import type { Line } from "./line.ts";
import { mentionedNicks } from "./mentions.ts";

export const LINE_COLUMNS =
  "id, lines.channel, nick, kind, lines.text, ref, by_person AS byPerson, at";

/** Counting stops here, so that a count costs the same however long a reader has been away. */
export const MAX_COUNTED = 5000;

/** One channel as one reader sees it. */
export interface View {
  channel: string;
  /** A JSON list of the nicks whose lines are left out. */
  hidden: string;
}

export interface Range extends View {
  after: number;
  /** Only the lines in which others mention or answer this nick, and notices. */
  addressedTo: string | null;
}

const IN_VIEW = "channel = :channel AND nick NOT IN (SELECT value FROM json_each(:hidden))";

const namesNick = (nick: string) => `(mentions(text, ${nick}) OR (kind != 'redact'
  AND ${nick} = (SELECT nick FROM lines AS answered WHERE answered.id = lines.ref)))`;

const IN_RANGE = `${IN_VIEW} AND id > :after AND (:addressedTo IS NULL OR (nick != :addressedTo
  AND (kind = 'notice' OR channel LIKE '=%' OR ${namesNick(":addressedTo")})))`;

/** Everything that was ever said, in one sequence. Lists are oldest first. */
export class LineLog {
  readonly #sql: Sql;
  readonly #index: SearchIndex;

  constructor(sql: Sql, index: SearchIndex) {
    this.#index = index;
    this.#sql = sql;
    sql.define("mentions", (text: string, nick: string) => Number(mentionedNicks(text).has(nick)));
  }

  /** Only an import gives the `id`. */
  append(
    {
      id: given,
      channel,
      nick,
      kind,
      text,
      ref,
      byPerson,
    }: Omit<Line, "id" | "at"> & { id?: number },
    at: number,
  ): Line {
    const id = this.#sql.insert(
      "INSERT INTO lines (id, channel, nick, kind, text, ref, by_person, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      ...[given ?? null, channel, nick, kind, text, ref, byPerson, at],
    );
    return { id, channel, nick, kind, text, ref, byPerson, at };
  }

  get(id: number): Line | undefined {
    return this.#sql.row(`SELECT ${LINE_COLUMNS} FROM lines WHERE id = ?`, id);
  }

  lastId(): number {
    return this.#sql.value("SELECT max(id) FROM lines") ?? 0;
  }

  lastIdIn(channel: string): number {
    return this.#sql.value("SELECT max(id) FROM lines WHERE channel = ?", channel) ?? 0;
  }

  oldest(range: Range, limit: number): Line[] {
    return this.#sql.rows(
      `SELECT ${LINE_COLUMNS} FROM lines WHERE ${IN_RANGE} ORDER BY id LIMIT ?`,
      range,
      limit,
    );
  }

  newest(view: View, limit: number, { after = 0, before = Number.MAX_SAFE_INTEGER } = {}): Line[] {
    const query = `SELECT ${LINE_COLUMNS} FROM lines WHERE ${IN_VIEW} AND id > ? AND id < ? ORDER BY id DESC LIMIT ?`;
    return this.#sql.rows<Line>(query, view, after, before, limit).reverse();
  }

  count(range: Range): number {
    return (
      this.#sql.value(
        `SELECT count(*) FROM (SELECT 1 FROM lines WHERE ${IN_RANGE} LIMIT ?)`,
        range,
        MAX_COUNTED,
      ) ?? 0
    );
  }

  /** Others' lines above `after`, and how many of them mention or answer `nick`. */
  tally(view: View, after: number, nick: string): { unread: number; toYou: number } {
    const tally = this.#sql.row<{ unread: number; toYou: number }>(
      `SELECT count(*) AS unread, total(named) AS toYou FROM (
         SELECT ${namesNick(":reader")} AS named FROM lines
         WHERE ${IN_VIEW} AND id > ? AND nick != :reader ORDER BY id DESC LIMIT ?)`,
      { ...view, reader: nick },
      after,
      MAX_COUNTED,
    );
    return tally ?? { unread: 0, toYou: 0 };
  }

  notices(after: number): Line[] {
    const query = `SELECT ${LINE_COLUMNS} FROM lines WHERE kind = 'notice' AND id > ? ORDER BY id DESC LIMIT ?`;
    return this.#sql.rows(query, after, MAX_COUNTED);
  }

  replaceText({ id }: Line, text: string): void {
    this.#index.changing("id", id, () =>
      this.#sql.run("UPDATE lines SET text = ? WHERE id = ?", text, id),
    );
  }

  deleteChannel(channel: string): void {
    this.#index.changing("channel", channel, () =>
      this.#sql.run("DELETE FROM lines WHERE channel = ?", channel),
    );
  }
}
