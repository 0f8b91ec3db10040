import { clip } from "@partyline/core/text/format";
import type { Clock } from "@partyline/core/time/clock";
import { sameName } from "../peers/names.ts";
import type { Registry } from "../peers/registry.ts";
import type { RequestOf, ResultOf } from "../wire/protocol.ts";
import { MAX_WAITING_WHILE_OFFLINE, MAX_WAITING_WHILE_ONLINE } from "./bounds.ts";
import type { MailStore } from "./store.ts";

/** Stores a message, and only then passes it on. `from` is the name of the sender's connection. */
export async function send(
  { store, registry, clock }: { store: MailStore; registry: Registry; clock: Clock },
  from: string,
  { message_id, to, body, in_reply_to }: RequestOf<"send">,
): Promise<ResultOf<"send">> {
  const recipient = store.mailbox(to);
  if (recipient === undefined) {
    const error = `Nobody has registered as ${JSON.stringify(clip(to, 64))}. Call list_peers for names.`;
    return { delivered: false, message_id, error };
  }
  if (sameName(recipient, from)) {
    return { delivered: false, message_id, error: "That is your own name. Send to another peer." };
  }

  const message = {
    id: message_id,
    from,
    body,
    inReplyTo: in_reply_to ?? null,
    sentAt: clock.now(),
  };
  const maxWaiting = registry.find(recipient)
    ? MAX_WAITING_WHILE_ONLINE
    : MAX_WAITING_WHILE_OFFLINE;
  const seq = await store.post(message, recipient, maxWaiting);

  const feed = registry.find(recipient)?.feed;
  feed?.pump();
  if (feed?.hasWritten(seq)) return { delivered: true, message_id };
  return { delivered: false, message_id, queued: true };
}
