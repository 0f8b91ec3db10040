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
}

/** A result that shows `lines`, which makes the caller's mail among them seen. Call inside a write. */
export function showing(
  { chat, caller, keepsReceipts }: Call,
  lines: readonly Line[],
  block: Block,
): Output {
  const ids = chat.deliveries.unseenAmong(caller.reader, lines).map(String);
  if (keepsReceipts) return { blocks: [block], meta: { [CARRIED_META]: ids } };
  chat.deliveries.record(
    caller.reader,
    ids.map((id) => [id, "seen"]),
  );
  return { blocks: [block] };
}
