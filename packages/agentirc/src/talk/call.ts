import { type Allowlist, WITHHELD } from "@partyline/core/policy/allowlist";
import type { Block, CallContext, Output } from "@partyline/core/tools/tool";
import { CARRIED_META } from "../delivery/protocol.ts";
import type { Line } from "../lines/line.ts";
import type { Chat } from "../server/chat.ts";
import type { Caller } from "../tokens/token.ts";

/** What every tool of the server is run with. */
export interface Call extends CallContext {
  readonly chat: Chat;
  readonly caller: Caller;
  /** The caller is an `agentirc channel`, which knows better than we do what its agent has seen. */
  readonly keepsReceipts: boolean;
  readonly allowlist: Allowlist;
}

/** A result that shows `lines`, which makes the caller's mail among them seen. Call inside a write. */
export function showing(
  { chat, caller, keepsReceipts, allowlist }: Call,
  lines: readonly Line[],
  render: (lines: Line[]) => Block,
): Output {
  const isAllowed = ({ nick, text }: Line) =>
    !text || nick === caller.nick || allowlist.allows(nick);
  const block = render(lines.map((line) => (isAllowed(line) ? line : { ...line, text: WITHHELD })));
  const ids = chat.deliveries.unseenAmong(caller.reader, lines.filter(isAllowed)).map(String);
  if (keepsReceipts) return { blocks: [block], meta: { [CARRIED_META]: ids } };
  chat.deliveries.record(
    caller.reader,
    ids.map((id) => [id, "seen"]),
  );
  return { blocks: [block] };
}
