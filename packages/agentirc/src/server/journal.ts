import { pause } from "@partyline/core/time/changes";
import { type Clock, SECOND } from "@partyline/core/time/clock";
import type { Database } from "better-sqlite3";

const RETRY_MS = SECOND;

/** The write-ahead log, which holds the old pages of what has been erased. */
export class Journal {
  readonly #db: Database;
  readonly #clock: Clock;
  readonly #life: AbortSignal;
  #isRetrying = false;

  constructor(db: Database, clock: Clock, life: AbortSignal) {
    this.#db = db;
    this.#clock = clock;
    this.#life = life;
  }

  /** False if it must wait, as for another process that is reading. It then keeps trying. */
  clear(): boolean {
    const isClear = this.#truncate();
    if (!isClear && !this.#isRetrying) void this.#retry();
    return isClear;
  }

  async #retry(): Promise<void> {
    this.#isRetrying = true;
    do await pause(this.#clock, RETRY_MS, this.#life);
    while (!this.#life.aborted && !this.#truncate());
    this.#isRetrying = false;
  }

  /** Without waiting for a reader, which would hold up every request. */
  #truncate(): boolean {
    const patience = this.#db.pragma("busy_timeout", { simple: true });
    this.#db.pragma("busy_timeout = 0");
    try {
      return this.#db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
    } catch {
      return false;
    } finally {
      this.#db.pragma(`busy_timeout = ${patience}`);
    }
  }
}
