import { markContinuations } from "@partyline/core/policy/continuation";
import { defusedJson } from "@partyline/core/policy/defuse";
import { UNTRUSTED_NOTE } from "@partyline/core/policy/notice";
import { isoTime } from "@partyline/core/text/format";
import type { Block } from "@partyline/core/tools/tool";
import type { Line } from "./line.ts";

/** With its notes, a result stays under 40 KB. A client cuts a larger one short, or refuses it. */
const LINES_BYTES = 39_000;

/** What a result leaves out: unread lines after its own, or lines before the one with this id. */
export interface Omitted {
  remaining?: number;
  moreBefore?: number;
}

/** A line as IRC shows it, with the time in the server's zone. */
export function textOf({ channel, nick, kind, text, at }: Line): string {
  const time = `[${new Date(at).toTimeString().slice(0, 5)}]`;
  if (kind === "join") return `${time} *** ${nick} has joined ${channel}`;
  const speaker = kind === "action" ? `* ${nick}` : `<${nick}>`;
  return `${time} ${speaker} ${markContinuations(text)}`;
}

/** The first of `lines` that one result can hold, in either format. Never none. */
export function asManyAsFit(lines: readonly Line[]): Line[] {
  let bytes = 0;
  const firstOver = lines.findIndex((line) => {
    bytes += Buffer.byteLength(defusedJson(recordOf({ ...line, text: textOf(line) })));
    return bytes > LINES_BYTES;
  });
  return lines.slice(0, firstOver === -1 ? undefined : Math.max(firstOver, 1));
}

/** Lines in the format that a caller asked for. */
export function listOf(
  lines: readonly Line[],
  format: "text" | "json",
  { remaining, moreBefore }: Omitted = {},
): Block {
  if (format === "json") {
    const omitted = { remaining: remaining || undefined, more_before: moreBefore };
    return { json: { lines: lines.map(recordOf), note: UNTRUSTED_NOTE, ...omitted } };
  }
  return [
    ...(moreBefore ? [`(no room for older lines; call history with before: ${moreBefore})`] : []),
    ...lines.map(textOf),
    ...(remaining ? [`(${remaining} more unread; call listen again)`] : []),
  ].join("\n");
}

function recordOf({ id, channel, nick, kind, text, replyTo, at }: Line) {
  const wholeSeconds = isoTime(at).replace(/\.\d+Z$/, "Z");
  return { id, channel, nick, kind, text, reply_to: replyTo ?? undefined, at: wholeSeconds };
}
