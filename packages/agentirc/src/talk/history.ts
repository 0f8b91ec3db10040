import { historySpec } from "@partyline/core/tools/specs/agentirc";
import { text, tool } from "@partyline/core/tools/tool";
import { asManyAsFit, listOf } from "../lines/views.ts";
import { type Call, showing } from "./call.ts";

export const history = tool(
  historySpec,
  ({ channel, lines: limit, before, format }, call: Call) => {
    const { chat, caller } = call;
    return chat.write(() => {
      const wanted = chat.lines.newest(channel, limit, before);
      const lines = asManyAsFit(wanted.toReversed()).reverse();
      const [first, last] = [lines[0], lines.at(-1)];
      if (!first || !last) {
        return text(before ? `(${channel} has no line before ${before})` : `(${channel} is empty)`);
      }
      // The position must not jump over unread lines that this result does not show.
      const position = chat.positions.of(caller.reader, channel, "all");
      const [previous] = chat.lines.newest(channel, 1, first.id);
      const skipsNothing = (previous?.id ?? 0) <= position;
      chat.positions.advance(
        caller.reader,
        channel,
        "all",
        skipsNothing ? Math.max(position, last.id) : position,
      );
      const moreBefore = lines.length < wanted.length ? first.id : undefined;
      return showing(call, lines, (shown) => listOf(shown, format, { moreBefore }));
    });
  },
);
