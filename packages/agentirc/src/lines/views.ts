import { markContinuations } from "@partyline/core/policy/continuation";
import { UNTRUSTED_NOTE } from "@partyline/core/policy/notice";
import { isoTime } from "@partyline/core/text/format";
import type { Block } from "@partyline/core/tools/tool";
import type { Line } from "./line.ts";

/** A line as IRC shows it, with the time in the server's zone. */
export function textOf({ channel, nick, kind, text, at }: Line): string {
  const time = `[${new Date(at).toTimeString().slice(0, 5)}]`;
  if (kind === "join") return `${time} *** ${nick} has joined ${channel}`;
  const speaker = kind === "action" ? `* ${nick}` : `<${nick}>`;
  return `${time} ${speaker} ${markContinuations(text)}`;
}

/** Lines in the format that a caller asked for, with the count of unread ones left over. */
export function listOf(lines: readonly Line[], format: "text" | "json", remaining = 0): Block {
  if (format === "json") {
    const json = { lines: lines.map(recordOf), note: UNTRUSTED_NOTE };
    return { json: remaining > 0 ? { ...json, remaining } : json };
  }
  const more = remaining > 0 ? [`(${remaining} more unread; call listen again)`] : [];
  return [...lines.map(textOf), ...more].join("\n");
}

function recordOf({ id, channel, nick, kind, text, replyTo, at }: Line) {
  const wholeSeconds = isoTime(at).replace(/\.\d+Z$/, "Z");
  return { id, channel, nick, kind, text, reply_to: replyTo ?? undefined, at: wholeSeconds };
}
