import type { SSEStreamingApi } from "hono/streaming";
import type { Chat } from "../server/chat.ts";
import type { Caller } from "../tokens/token.ts";
import { eventIdOf, KEEP_ALIVE_MS } from "./protocol.ts";

const PAGE_LINES = 64;

export interface StreamRequest {
  caller: Caller;
  /** The id of the last event that this client already has. */
  lastEventId: string;
  signal: AbortSignal;
}

/**
 * Sends a reader its unseen mail, then each new line that is addressed to it. It reads from the
 * database as the client reads from the stream, so a slow client costs one page of memory.
 */
export async function streamMail(
  chat: Chat,
  stream: SSEStreamingApi,
  request: StreamRequest,
): Promise<void> {
  const { caller, lastEventId, signal } = request;
  const last = chat.lines.get(Number.parseInt(lastEventId, 10));
  let after = last && eventIdOf(last) === lastEventId ? last.id : 0;
  let caughtUp = false;
  const unseen = (limit: number) => chat.deliveries.unseenAfter(caller.reader, after, limit);

  while (!signal.aborted && chat.tokens.stillAccepts(caller)) {
    const page = unseen(PAGE_LINES);
    for (const mail of page) {
      after = mail.line.id;
      await stream.writeSSE({
        event: "mail",
        id: eventIdOf(mail.line),
        data: JSON.stringify(mail),
      });
    }
    if (page.length > 0) continue;
    if (!caughtUp) await stream.writeSSE({ event: "caught_up", data: "{}" });
    caughtUp = true;
    const wait = { signal, timeoutMs: KEEP_ALIVE_MS };
    const woken = await chat.arrivals.until(caller.reader, () => unseen(1).length > 0, wait);
    if (!woken) await stream.write(": keep-alive\n\n");
  }
}
