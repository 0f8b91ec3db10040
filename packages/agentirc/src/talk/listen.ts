import { SECOND } from "@partyline/core/time/clock";
import { listenSpec } from "@partyline/core/tools/specs/agentirc";
import { type Output, text, tool } from "@partyline/core/tools/tool";
import type * as z from "zod";
import { asManyAsFit, listOf } from "../lines/views.ts";
import { type Call, showing } from "./call.ts";

const MAX_LINES = 100;

type Args = z.output<typeof listenSpec.input>;

export const listen = tool(listenSpec, async (args, call: Call) => {
  const { chat, caller, signal } = call;
  const deadline = chat.clock.now() + args.wait_seconds * SECOND;
  await enter(call, args.channel);
  for (;;) {
    // Taken before the read, so that a line which comes during it still ends the wait.
    const lastId = chat.lines.lastId();
    const output = await chat.write(() => (signal.aborted ? undefined : takeUnread(call, args)));
    if (output) return output;
    const hasMore = () =>
      chat.lines.count({ channel: args.channel, after: lastId, mentioning: null }) > 0;
    const timeoutMs = deadline - chat.clock.now();
    const woken =
      timeoutMs > 0 && (await chat.arrivals.until(args.channel, hasMore, { signal, timeoutMs }));
    if (!woken || !chat.tokens.stillAccepts(caller)) break;
  }
  return text(`(nothing new ${args.mentions_only ? "addressed to you " : ""}in ${args.channel})`);
});

async function enter(
  { chat, caller: { nick, role, reader } }: Call,
  channel: string,
): Promise<void> {
  if (role === "guest" || chat.lines.hasSpoken(nick, channel)) return;
  await chat.write((post) => {
    if (chat.lines.hasSpoken(nick, channel)) return;
    const isFirst = chat.lines.newest(channel, 1).length === 0;
    const join = post({ channel, nick, kind: "join", text: "" });
    // Whoever opens a channel by listening wants the next line, not news of their own arrival.
    if (isFirst) chat.positions.advance(reader, channel, "all", join.id);
  });
}

function takeUnread(call: Call, { channel, mentions_only, format }: Args): Output | undefined {
  const { lines: log, positions } = call.chat;
  const { reader, nick } = call.caller;
  const scope = mentions_only ? "mentions" : "all";
  positions.start(reader, channel);
  const range = {
    channel,
    after: positions.of(reader, channel, scope),
    mentioning: mentions_only ? nick : null,
  };
  const lines = asManyAsFit(log.oldest(range, MAX_LINES));
  const last = lines.at(-1);
  const remaining = last ? log.count({ ...range, after: last.id }) : 0;

  // With nothing left, the position also passes the lines that were not mentions.
  const readThrough = remaining > 0 ? last : log.newest(channel, 1)[0];
  if (readThrough) positions.advance(reader, channel, scope, readThrough.id);
  return last && showing(call, lines, (shown) => listOf(shown, format, { remaining }));
}
