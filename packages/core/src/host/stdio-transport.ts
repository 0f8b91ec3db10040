import type { Readable, Writable } from "node:stream";
import * as z from "zod";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { parseJson } from "../text/json.ts";
import { failure, INVALID_REQUEST, PARSE_ERROR, RequestId } from "./protocol.ts";

const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

/** A client that keeps asking without reading is not read from beyond this backlog of answers. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** A request, or without an id a notification. */
const Incoming = z.object({
  jsonrpc: z.literal("2.0"),
  id: RequestId.optional(),
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
});
export type Incoming = z.infer<typeof Incoming>;

/** JSON-RPC over stdio. It knows when a write is through, and is bounded both ways. */
export class StdioTransport {
  readonly #input: Readable;
  readonly #output: Writable;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
  }

  start(receive: (message: Incoming) => void): void {
    this.#output.on("drain", () => this.#input.resume());
    readLines(this.#input, {
      maxBytes: MAX_REQUEST_BYTES,
      onLine: (line) => {
        const value = parseJson(line);
        const message = Incoming.safeParse(value).data;
        if (message) receive(message);
        else this.#reject(value);
      },
      onOverflow: () =>
        void this.send(
          failure(null, INVALID_REQUEST, `A request has at most ${MAX_REQUEST_BYTES} bytes.`),
        ),
    });
  }

  send(message: object): Promise<void> {
    return this.write(jsonLine(message));
  }

  /** Resolves when the pipe has taken `frames`. If it is broken, never: the process is ending. */
  write(frames: string): Promise<void> {
    this.#lastWrite = new Promise((resolve) => {
      this.#output.write(frames, (error) => {
        if (!error) resolve();
      });
    });
    if (this.#output.writableLength > MAX_BACKLOG_BYTES) this.#input.pause();
    return this.#lastWrite;
  }

  /** Resolves when all that was written is through. */
  drained(): Promise<void> {
    return this.#lastWrite;
  }

  #reject(value: unknown): void {
    const frame: Record<string, unknown> = Object(value);
    // We ask nothing, and an answer to an answer could go back and forth for ever.
    if (!("method" in frame) && ("result" in frame || "error" in frame)) return;
    void this.send(
      value === undefined
        ? failure(null, PARSE_ERROR, "That line is not JSON.")
        : failure(
            RequestId.safeParse(frame.id).data,
            INVALID_REQUEST,
            "That is not a JSON-RPC 2.0 message.",
          ),
    );
  }
}
