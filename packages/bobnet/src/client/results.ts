import { RECORDS_BYTES } from "@partyline/core/inbox/records";
import { type Allowlist, WITHHELD } from "@partyline/core/policy/allowlist";
import { defusedJson } from "@partyline/core/policy/defuse";
import { UNTRUSTED_NOTE } from "@partyline/core/policy/notice";
import { clip } from "@partyline/core/text/format";
import { sameName } from "../peers/names.ts";
import type { ResultOf } from "../wire/protocol.ts";
import type { Recipient } from "../wire/shapes.ts";
import { recordOf } from "./events.ts";

// What the daemon's answers look like to an agent, and to a script.

export function sendResult(message_id: string, to: string | string[], recipients: Recipient[]) {
  const delivered = recipients.every((recipient) => recipient.delivered);
  if (typeof to !== "string") return { delivered, message_id, recipients };
  const { state, queued, reply_by, paused, error } = recipients[0] ?? {};
  return { delivered, message_id, state, queued, reply_by, paused, error };
}

export function broadcastResult(message_id: string, all: Recipient[]) {
  const skipped = all.flatMap(({ name, error }) => (error ? { name, error } : []));
  return {
    recipients: all.flatMap(({ name, error }) => (error ? [] : name)),
    message_id,
    skipped: skipped.length > 0 ? skipped : undefined,
  };
}

/** A note is a peer's text, so the allowlist holds for it. */
export function claimsResult(
  { claims, waiting }: ResultOf<"claims">,
  { self, allowlist }: { self: string; allowlist: Allowlist },
) {
  const isAllowed = (name: string) => sameName(name, self) || allowlist.allows(name);
  return {
    claims: claims.map((claim) => ({
      ...claim,
      note: claim.note && (isAllowed(claim.holder) ? claim.note : WITHHELD),
    })),
    waiting: waiting.length > 0 ? waiting : undefined,
  };
}

/** The newest messages that fit one result, and the ids of the unseen ones that it shows whole. */
export function historyResult(
  { messages, hasOlder }: ResultOf<"history">,
  { self, allowlist }: { self: string; allowlist: Allowlist },
) {
  const records: (ReturnType<typeof recordOf> & { truncated?: true })[] = [];
  const carried: string[] = [];
  let room = RECORDS_BYTES;
  for (const message of messages.toReversed()) {
    const { from, body } = message;
    const isAllowed = from === undefined || sameName(from, self) || allowlist.allows(from);
    const record = recordOf({ ...message, body: isAllowed ? body : WITHHELD });
    room -= sizeOf(record);
    if (room < 0 && records.length === 0) records.push(shortened(record));
    if (room < 0) break;
    records.unshift(record);
    if (message.isUnseen && isAllowed) carried.push(message.id);
  }
  const result = {
    messages: records,
    more_before: hasOlder || records.length < messages.length ? records[0]?.message_id : undefined,
    note: records.length > 0 ? UNTRUSTED_NOTE : undefined,
  };
  return { result, carried };
}

function shortened<Record extends { text: string }>(record: Record): Record & { truncated: true } {
  let { text } = record;
  do text = clip(text, Math.floor(text.length * 0.8));
  while (sizeOf({ ...record, text }) > RECORDS_BYTES && text.length > 100);
  return { ...record, text, truncated: true };
}

/** As it stands in the result, two levels deep. */
function sizeOf(record: object): number {
  return Buffer.byteLength(defusedJson([[record]], 2));
}
