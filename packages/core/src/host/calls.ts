import { Changes } from "../time/changes.ts";
import { type Clock, SECOND } from "../time/clock.ts";
import type { Handover } from "../tools/tool.ts";
import type { Outcome, ToolResult } from "../tools/toolbox.ts";
import type { RequestId } from "./protocol.ts";

/** A cancellation this soon after its result crossed it on the wire, so the client ignored it. */
const CROSSING_MS = 2 * SECOND;

/** The client's tool calls. The mail that a result carries is settled by what becomes of the result. */
export class Calls {
  readonly #clock: Clock;
  readonly #changes: Changes;
  readonly #running = new Map<AbortController, RequestId>();
  readonly #handovers = new Map<RequestId, Handover>();
  #ending = false;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#changes = new Changes(clock);
  }

  /** `answer` resolves when the client's pipe has the result. A cancelled call gets none. */
  async run(
    id: RequestId,
    call: (signal: AbortSignal) => Promise<Outcome>,
    answer: (result: ToolResult) => Promise<void>,
  ): Promise<void> {
    const life = new AbortController();
    this.#running.set(life, id);
    const { result, handover } = await call(life.signal);
    this.#running.delete(life);
    this.#changes.announce();
    if (life.signal.aborted) return handover?.withdrawn();
    if (!handover) return answer(result);

    this.#handovers.set(id, handover);
    await answer(result);
    if (this.#handovers.get(id) !== handover) return;
    if (this.#ending) return this.cancel(id);
    handover.delivered();
    this.#clock.after(CROSSING_MS, () => {
      if (this.#handovers.get(id) === handover) this.#handovers.delete(id);
    });
  }

  cancel(id: RequestId): void {
    for (const [life, itsId] of this.#running) if (itsId === id) life.abort();
    this.#handovers.get(id)?.withdrawn();
    this.#handovers.delete(id);
  }

  /** The client is leaving, so a result that is written from now on may never be read. */
  async end(timeoutMs: number): Promise<void> {
    this.#ending = true;
    const { signal } = new AbortController();
    await this.#changes.until(() => this.#running.size === 0, { signal, timeoutMs });
  }

  abortAll(): void {
    for (const life of this.#running.keys()) life.abort();
  }
}
