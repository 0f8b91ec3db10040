import type { ServerResponse } from "node:http";

const MAX_SPARE = 256;

/** The requests that may be waiting, so that a cancellation or a shutdown can end the wait. */
export class RunningRequests {
  readonly #running = new Map<AbortController, string | undefined>();
  /** Making and aborting a controller costs a fifth of a short call, so unused ones serve again. */
  readonly #spare: AbortController[] = [];
  #stopping = false;

  /** For a stream. It aborts when the client goes away; abort it too when the stream is over. */
  begin(response: ServerResponse): AbortController {
    const request = new AbortController();
    request.signal.addEventListener("abort", this.#watch(request, response));
    if (this.#stopping || response.destroyed) request.abort();
    return request;
  }

  /** `work` must be done with its signal when it resolves. */
  async run<Result>(
    response: ServerResponse,
    key: string | undefined,
    work: (signal: AbortSignal) => Result | Promise<Result>,
  ): Promise<Result> {
    const request = this.#spare.pop() ?? new AbortController();
    const unwatch = this.#watch(request, response, key);
    if (this.#stopping || response.destroyed) request.abort();
    try {
      return await work(request.signal);
    } finally {
      unwatch();
      if (!request.signal.aborted && this.#spare.length < MAX_SPARE) this.#spare.push(request);
    }
  }

  cancel(key: string): void {
    for (const [request, each] of this.#running) if (each === key) request.abort();
  }

  stop(): void {
    this.#stopping = true;
    for (const request of this.#running.keys()) request.abort();
  }

  #watch(request: AbortController, response: ServerResponse, key?: string): () => void {
    const abort = () => request.abort();
    this.#running.set(request, key);
    response.on("close", abort);
    return () => {
      this.#running.delete(request);
      response.off("close", abort);
    };
  }
}
