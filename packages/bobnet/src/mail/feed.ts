import type { Socket } from "node:net";
import { jsonLine } from "@partyline/core/ipc/lines";
import type { Push } from "../wire/protocol.ts";
import type { MailStore } from "./store.ts";

/** What may wait in memory for a client that is not reading. Its other mail stays in the store. */
const MAX_BACKLOG_BYTES = 1024 * 1024;

/** Writes one name's unseen mail to its client, in order, as fast as the client takes it. */
export class Feed {
  readonly #name: string;
  readonly #socket: Socket;
  readonly #store: MailStore;
  #flowing = false;
  #caughtUp = false;
  #writtenThrough = 0;
  #skipped = 0;

  constructor(name: string, socket: Socket, store: MailStore) {
    this.#name = name;
    this.#socket = socket;
    this.#store = store;
  }

  setFlow(on: boolean): void {
    this.#flowing = on;
    this.pump();
  }

  hasWritten(seq: number): boolean {
    return seq <= this.#writtenThrough;
  }

  /** Call when there may be more to write, or more room for it. */
  pump(): void {
    if (this.#skipped > 0 && this.#hasRoom) {
      this.#write({ push: "skipped", count: this.#skipped });
      this.#skipped = 0;
    }
    while (this.#flowing && this.#hasRoom) {
      const next = this.#store.nextUnseen(this.#name, this.#writtenThrough);
      if (!next) {
        if (!this.#caughtUp) this.#write({ push: "caught_up" });
        this.#caughtUp = true;
        return;
      }
      const { seq, offeredAt, ...message } = next;
      this.#write({ push: "mail", message, offeredAt });
      this.#writtenThrough = seq;
    }
  }

  /** Presence is not stored, so a client with no room for it gets a count instead. */
  announce(push: Push): void {
    if (this.#hasRoom) this.#write(push);
    else this.#skipped++;
  }

  get #hasRoom(): boolean {
    return this.#socket.writable && this.#socket.writableLength < MAX_BACKLOG_BYTES;
  }

  #write(push: Push): void {
    this.#socket.write(jsonLine(push));
  }
}
