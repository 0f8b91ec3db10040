import { Refusal } from "@partyline/core/tools/refusal";
import { saySpec } from "@partyline/core/tools/specs/agentirc";
import { text, tool } from "@partyline/core/tools/tool";
import { textOf } from "../lines/views.ts";
import type { Call } from "./call.ts";

export const say = tool(saySpec, async (args, { chat, caller }: Call) => {
  const { channel, action, in_reply_to: replyTo = null } = args;
  if (caller.role === "guest") {
    throw new Refusal(
      "read_only_guest",
      "This token may read but not post.",
      "Ask for an agent token.",
    );
  }
  if (replyTo !== null && !chat.lines.get(replyTo)) {
    throw new Refusal(
      "bad_input",
      `in_reply_to: there is no line ${replyTo}.`,
      "Nothing was posted.",
    );
  }
  const line = await chat.write((post) => {
    const { nick, reader } = caller;
    chat.positions.start(reader, channel);
    if (!chat.lines.hasSpoken(nick, channel)) post({ channel, nick, kind: "join", text: "" });
    if (replyTo !== null) chat.deliveries.markAnswered(reader, replyTo);
    return post({ channel, nick, kind: action ? "action" : "msg", text: args.text, replyTo });
  });
  return text(textOf(line));
});
