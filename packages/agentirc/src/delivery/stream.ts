import { checkStillValid } from "../access/credentials.ts";
import { isShownTo } from "../access/reading.ts";
import type { Origin } from "../commands/command.ts";
import { eventIdOf, KEEP_ALIVE_MS, type Sink } from "./protocol.ts";

const PAGE_LINES = 64;

/**
 * Sends a reader its unseen mail, then each new line that is addressed to it. It reads from the
 * database as the client reads from the stream, so a slow client costs one page of memory.
 */
export async function streamMail(
  { chat, caller, signal }: Origin,
  sink: Sink,
  lastEventId: string,
): Promise<void> {
  const last = chat.lines.get(Number.parseInt(lastEventId, 10));
  let after = last && eventIdOf(last) === lastEventId ? last.id : 0;
  let isCaughtUp = false;

  while (!signal.aborted) {
    checkStillValid(chat, caller);
    const page = chat.deliveries.unseenAfter(caller.reader, after, PAGE_LINES);
    for (const mail of page) {
      after = mail.line.id;
      if (!isShownTo(chat, caller.nick, mail.line)) continue;
      const replyBy = chat.desk.questions.deadlineOf(String(after), caller.nick);
      await sink.send("mail", { ...mail, replyBy }, eventIdOf(mail.line));
    }
    if (page.length > 0) continue;
    if (!isCaughtUp) await sink.send("caught_up", { nick: caller.nick });
    else if (!(await chat.arrivals.next([caller.reader], { signal, timeoutMs: KEEP_ALIVE_MS })))
      await sink.keepAlive();
    isCaughtUp = true;
  }
}
