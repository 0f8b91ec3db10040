/** The requests that may be waiting, so that a cancellation or a shutdown can end the wait. */
export class RunningRequests {
  readonly #running = new Map<AbortController, string | undefined>();
  #stopping = false;

  /** The controller aborts when the client goes away. Abort it too when the request is over. */
  begin(clientGone: AbortSignal, key?: string): AbortController {
    const request = new AbortController();
    this.#running.set(request, key);
    request.signal.addEventListener("abort", () => this.#running.delete(request));
    clientGone.addEventListener("abort", () => request.abort());
    if (this.#stopping || clientGone.aborted) request.abort();
    return request;
  }

  cancel(key: string): void {
    for (const [request, each] of this.#running) if (each === key) request.abort();
  }

  stop(): void {
    this.#stopping = true;
    for (const request of this.#running.keys()) request.abort();
  }
}
