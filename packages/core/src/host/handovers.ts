import {
  CancelledNotificationSchema,
  type JSONRPCMessage,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { type Clock, SECOND } from "../time/clock.ts";
import type { Handover } from "../tools/tool.ts";
import type { WireObserver } from "./stdio-transport.ts";

/** A cancellation this soon after its result crossed it on the wire, so the client ignored it. */
const CROSSING_MS = 2 * SECOND;

/** Follows each result that carries mail, and settles the mail by what became of the result. */
export class Handovers implements WireObserver {
  readonly #clock: Clock;
  readonly #open = new Map<RequestId, Handover>();
  #ending = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  follow(requestId: RequestId, handover: Handover, signal: AbortSignal): void {
    if (signal.aborted) handover.withdrawn();
    else this.#open.set(requestId, handover);
  }

  /** The client is leaving, so a result that is written from now on may never be read. */
  end(): void {
    this.#ending = true;
  }

  received(message: JSONRPCMessage): void {
    if (!("method" in message) || message.method !== "notifications/cancelled") return;
    const requestId = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    if (requestId !== undefined) this.#withdraw(requestId);
  }

  sent(message: JSONRPCMessage): void {
    if ("method" in message || message.id === undefined) return;
    const { id } = message;
    const handover = this.#open.get(id);
    if (!handover) return;
    if ("error" in message || this.#ending) {
      this.#withdraw(id);
      return;
    }
    handover.delivered();
    this.#clock.after(CROSSING_MS, () => {
      if (this.#open.get(id) === handover) this.#open.delete(id);
    });
  }

  #withdraw(requestId: RequestId): void {
    this.#open.get(requestId)?.withdrawn();
    this.#open.delete(requestId);
  }
}
