import { Refusal } from "@partyline/core/tools/refusal";
import { specs } from "@partyline/core/tools/specs/agentirc";
import { text } from "@partyline/core/tools/tool";
import { CHANNEL_RANKS, rankIn } from "../access/ranks.ts";
import { readableLine } from "../access/reading.ts";
import { type Call, command } from "../commands/command.ts";
import { type Line, partiesTo } from "../lines/line.ts";

export const redact = command(specs.redact, {
  who: "writer",
  rate: "write",
  slash: { redact: ["id"] },
  async run({ id }, call) {
    const { chat, caller } = call;
    await call.write((post) => {
      const line = readableLine(chat, caller.nick, id);
      if (!line?.text)
        throw new Refusal(
          "bad_input",
          `There is no line #${id} with text.`,
          "Find its id with history or search.",
        );
      if (!mayRedact(call, line)) {
        throw new Refusal(
          "forbidden",
          "That is for its author, or a moderator or operator.",
          "Nothing was done.",
        );
      }
      chat.lines.replaceText(line, `[redacted by ${caller.nick}]`);
      // Pages that show the line learn of it as they do of everything, by a new line.
      post({ channel: line.channel, kind: "redact", text: "", ref: id });
    });
    // The write-ahead log still has the old pages.
    chat.sql.db.pragma("wal_checkpoint(TRUNCATE)");
    return text(
      `Line #${id} is redacted. Others may have read it already, so change any secret that it held.`,
    );
  },
});

function mayRedact({ chat, caller }: Call, { nick, channel }: Line): boolean {
  if (nick === caller.nick || (caller.isPerson && chat.pageTokens.ownerOf(nick) === caller.account))
    return true;
  return !partiesTo(channel) && rankIn(chat, caller, channel) >= CHANNEL_RANKS.mod;
}
