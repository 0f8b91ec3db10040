import { searching } from "../log/search.tsx";
import type { Room } from "../rooms/room.ts";
import { close } from "../rooms/rooms.ts";
import { call, Failure, slash } from "../server/api.ts";
import { go, isRoomName } from "../shell/route.ts";

/** Those that the page runs by itself. */
export const PAGE_COMMANDS = [
  { name: "part", usage: "/part", description: "Shut this window." },
  { name: "close", usage: "/close", description: "Shut this window." },
  { name: "reply", usage: "/reply TEXT", description: "Answer the newest line of someone else." },
];

/** The key of the line that was last tried, so that trying it again cannot post it twice. */
let attempt = { what: "", key: "" };

/** Does what was typed in a window. Rejects with the reason if it was not done. */
export async function submit(room: Room, typed: string, ownNick: string): Promise<void> {
  const [, name, rest = ""] = /^\/([a-z]+)(?:\s+(.*))?$/is.exec(typed) ?? [];
  room.output.value = "";
  switch (name?.toLowerCase()) {
    case undefined:
      return speak(room, typed.replace(/^\/\//, "/"));
    case "part":
    case "close":
      return isRoomName(room.name) ? close(room) : undefined;
    case "search":
      searching.value = rest;
      return;
    case "reply":
      room.replyTo.value = room.lines.value.findLast(({ nick, text }) => text && nick !== ownNick);
      return speak(room, rest);
    case "me":
      return speak(room, rest, true);
    case "query":
      if (/^@?[\w-]+$/.test(rest)) return go(`@${rest.replace("@", "")}`);
  }
  const { text, join, posted } = await slash(room.name, typed);
  if (join) go(join);
  else if (/^(msg|query)$/i.test(name ?? "")) go(`@${rest.split(/\s/)[0]?.replace("@", "")}`);
  else if (!posted || !isRoomName(room.name)) room.output.value = text;
}

async function speak(room: Room, text: string, action = false): Promise<void> {
  if (!isRoomName(room.name))
    throw new Failure("This window takes commands. Try /join #general, or /help.", 400);
  const what = `${room.name} ${text}`;
  if (attempt.what !== what)
    attempt = { what, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const line = { text, action, reply_to: room.replyTo.value?.id, idempotency_key: attempt.key };
  await (room.peer
    ? call("msg", { ...line, nick: room.peer })
    : call("say", { ...line, channel: room.name }));
  attempt = { what: "", key: "" };
  room.replyTo.value = undefined;
  room.marker.value = undefined;
  if (!room.isFollowing) room.showNewest().catch(() => {});
}
