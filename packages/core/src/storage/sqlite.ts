/** The part of better-sqlite3 that core uses. The servers bring the driver; core imports none. */
export interface Sqlite {
  readonly inTransaction: boolean;
  exec(sql: string): unknown;
  pragma(source: string, options?: { simple?: boolean }): unknown;
  prepare(sql: string): Statement;
  function(
    name: string,
    options: { deterministic: boolean },
    run: (...args: never[]) => unknown,
  ): unknown;
  close(): unknown;
}

export interface Statement {
  get(...values: unknown[]): unknown;
  all(...values: unknown[]): unknown[];
  run(...values: unknown[]): { changes: number; lastInsertRowid: number | bigint };
  pluck(): Statement;
}

export type SqliteDriver<Db extends Sqlite> = new (
  path: string,
  options?: { timeout?: number },
) => Db;
