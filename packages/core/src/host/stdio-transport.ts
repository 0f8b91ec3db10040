import type { Readable, Writable } from "node:stream";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { parseJson } from "../text/json.ts";

const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

/** A client that keeps asking without reading is not read from beyond this backlog of answers. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

export interface WireObserver {
  received(message: JSONRPCMessage): void;
  /** The client's pipe has taken all of the message. */
  sent(message: JSONRPCMessage): void;
}

/** MCP over stdio. Unlike the SDK's transport, it knows when a write is through, and is bounded. */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #observer: WireObserver;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(input: Readable, output: Writable, observer: WireObserver) {
    this.#input = input;
    this.#output = output;
    this.#observer = observer;
  }

  async start(): Promise<void> {
    this.#output.on("drain", () => this.#input.resume());
    readLines(this.#input, {
      maxBytes: MAX_REQUEST_BYTES,
      onLine: (line) => this.#receive(line),
      onOverflow: () =>
        this.#reject(ErrorCode.InvalidRequest, `A request has at most ${MAX_REQUEST_BYTES} bytes.`),
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await this.write(jsonLine(message));
    this.#observer.sent(message);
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
  async close(): Promise<void> {
    await this.#lastWrite;
    this.onclose?.();
  }

  #receive(line: string): void {
    const value = parseJson(line);
    const message = JSONRPCMessageSchema.safeParse(value);
    if (message.success) {
      this.#observer.received(message.data);
      this.onmessage?.(message.data);
    } else if (value === undefined) {
      this.#reject(ErrorCode.ParseError, "That line is not JSON.");
    } else {
      this.#reject(ErrorCode.InvalidRequest, "That is not a JSON-RPC 2.0 message.", idOf(value));
    }
  }

  #reject(code: ErrorCode, message: string, id: string | number | null = null): void {
    void this.write(jsonLine({ jsonrpc: "2.0", id, error: { code, message } }));
  }
}

function idOf(value: unknown): string | number | null {
  const id = value instanceof Object && "id" in value ? value.id : null;
  return typeof id === "string" || typeof id === "number" ? id : null;
}
