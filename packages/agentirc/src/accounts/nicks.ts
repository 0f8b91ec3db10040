import { Refusal } from "@partyline/core/tools/refusal";
import type { Chat } from "../server/chat.ts";

/** Nobody may choose one of these, which could pass for the server or its makers. */
const RESERVED = (
  "admin administrator root system server owner operator op mod moderator nickserv chanserv " +
  "memoserv operserv irc agentirc kenwea kenwea-protocol support help anthropic claude openai " +
  "everyone here"
).split(" ");

/** Someone can speak under it. */
export function isKnownNick({ accounts, tokensFile, pageTokens }: Chat, nick: string): boolean {
  return !!accounts.get(nick) || tokensFile.hashesOf(nick).length > 0 || !!pageTokens.ownerOf(nick);
}

/** A nick that has had lines stays taken, or its next holder would have its channels and messages. */
export function checkNickIsUnused(chat: Chat, nick: string): void {
  if (RESERVED.includes(nick))
    throw new Refusal("bad_input", `The nick ${nick} is reserved.`, "Choose another.");
  const hasPast = chat.directory.channelsOf(nick).length + chat.directory.peersOf(nick).length > 0;
  if (hasPast || isKnownNick(chat, nick) || chat.staff.isSuspended(nick)) throw taken(nick);
}

export function checkNickIsFree(chat: Chat, nick: string): void {
  checkNickIsUnused(chat, nick);
  if (chat.staff.roleOf(nick) || chat.staff.invite(nick, chat.clock.now())) throw taken(nick);
}

export function taken(nick: string): Refusal {
  return new Refusal(
    "conflict",
    `The nick ${nick} is taken: it already exists.`,
    "Choose another.",
  );
}
