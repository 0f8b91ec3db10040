import type { ChannelEvent } from "@partyline/core/events/channel-event";
import { digestEvent } from "@partyline/core/inbox/digest";
import type { Mail } from "@partyline/core/inbox/mail";
import { counted, isoTime } from "@partyline/core/text/format";
import type { Message, Peer } from "../wire/protocol.ts";

export function mailOf(
  { id, from, body, inReplyTo, sentAt }: Message,
  offeredAt: number | null,
): Mail {
  return {
    id,
    content: body,
    meta: { event: "message", from, in_reply_to: inReplyTo ?? undefined, sent_at: isoTime(sentAt) },
    addressed: true,
    storedAt: sentAt,
    offeredAt: offeredAt ?? undefined,
  };
}

export function joinedEvent({ expertise, ...peer }: Peer): ChannelEvent {
  const where = peer.cwd ? ` (${peer.cwd})` : "";
  const why = peer.purpose ? ` — ${peer.purpose}` : "";
  return {
    content: `${peer.name}${where} joined${why}`,
    meta: { event: "peer_joined", ...peer, expertise: expertise?.join(",") || undefined },
  };
}

export function leftEvent({ name, peer_id }: Peer, reason: string, at: number): ChannelEvent {
  return {
    content: `${name} left (${reason})`,
    meta: { event: "peer_left", name, peer_id, reason, left_at: isoTime(at) },
  };
}

export function skippedEvent(count: number): ChannelEvent {
  return digestEvent([`${counted(count, "presence change")} not shown. list_peers is up to date.`]);
}
