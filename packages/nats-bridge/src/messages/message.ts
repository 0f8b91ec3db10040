import { isUtf8 } from "node:buffer";
import type { Mail } from "@partyline/core/inbox/mail";

export interface Inbound {
  subject: string;
  payload: Uint8Array;
  replyTo?: string;
  /** The name that the sender claims. NATS does not check it. */
  from?: string;
  inReplyTo?: string;
}

export interface Outbound {
  subject: string;
  text: string;
  from: string;
  inReplyTo?: string;
}

export function mailOf(id: string, { subject, payload, from, replyTo, inReplyTo }: Inbound): Mail {
  const bytes = Buffer.from(payload.buffer, payload.byteOffset, payload.byteLength);
  const encoding = isUtf8(bytes) ? undefined : "base64";
  return {
    id,
    content: bytes.toString(encoding),
    meta: { event: "message", subject, from, reply_to: replyTo, in_reply_to: inReplyTo, encoding },
    addressed: true,
  };
}
