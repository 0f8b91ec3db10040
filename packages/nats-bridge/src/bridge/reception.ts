import type { Intake } from "@partyline/core/inbox/inbox";
import { mailOf, type Stored, senderOf } from "../messages/message.ts";
import type { Destinations } from "../sending/destinations.ts";
import type { Requests } from "../sending/requests.ts";
import type { Packet } from "../server/packet.ts";
import type { Listener } from "./settings.ts";

/** The door between either feed and the inbox. */
export class Reception {
  readonly listener: Listener;
  readonly #inbox: Pick<Intake, "add">;
  readonly #sending?: { destinations: Destinations; requests: Requests };

  constructor(
    listener: Listener,
    inbox: Pick<Intake, "add">,
    sending?: { destinations: Destinations; requests: Requests },
  ) {
    this.listener = listener;
    this.#inbox = inbox;
    this.#sending = sending;
  }

  /** False for the agent's own words, and for answers that reach it by another way. */
  isForAgent(packet: Packet): boolean {
    const { name, allowSelfEcho } = this.listener;
    if (senderOf(packet) === name && !allowSelfEcho) return false;
    return !this.#sending?.requests.owns(packet.subject);
  }

  accept(id: string, packet: Packet, stored?: Stored): void {
    const mail = mailOf(id, packet, this.listener.maxBytes, stored);
    if (mail.meta.reply_to) this.#sending?.destinations.noteAsker(String(mail.meta.reply_to));
    this.#inbox.add(mail);
  }
}
