import { parseJson } from "@partyline/core/text/json";
import { parseArguments } from "@partyline/core/tools/arguments";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import * as z from "zod";
import { RECEIPTS_PATH, ReceiptsBody, SESSION_HEADER, STREAM_PATH } from "../delivery/protocol.ts";
import { streamMail } from "../delivery/stream.ts";
import type { Services } from "./app.ts";
import type { Authenticated } from "./guards.ts";

const StreamHeaders = z.object({
  [SESSION_HEADER]: z.string().regex(/^[0-9a-f]{32}$/, "must be 32 hex digits of your choice"),
  "Last-Event-ID": z.string().default(""),
});

/** The two routes that feed an `agentirc channel` and hear back from it. */
export function inboxRoutes({ chat, sessions, running }: Services): Hono<Authenticated> {
  return new Hono<Authenticated>()
    .get(STREAM_PATH, (c) => {
      const { caller } = c.var;
      const headers = parseArguments(StreamHeaders, {
        [SESSION_HEADER]: c.req.header(SESSION_HEADER),
        "Last-Event-ID": c.req.header("Last-Event-ID"),
      });
      const request = running.begin(c.req.raw.signal);
      try {
        sessions.hold(caller.reader, headers[SESSION_HEADER], request);
      } catch (error) {
        request.abort();
        throw error;
      }
      c.header("X-Accel-Buffering", "no");
      const response = streamSSE(c, async (stream) => {
        stream.onAbort(() => request.abort());
        const { signal } = request;
        await streamMail(chat, stream, { caller, lastEventId: headers["Last-Event-ID"], signal })
          .catch((err) => chat.log.error({ err }, "a stream failed"))
          .finally(() => request.abort());
      });
      response.headers.set("Cache-Control", "no-store");
      return response;
    })
    .post(RECEIPTS_PATH, async (c) => {
      const { receipts } = parseArguments(ReceiptsBody, parseJson(await c.req.text()));
      await chat.write(() => chat.deliveries.record(c.var.caller.reader, receipts));
      return c.body(null, 204);
    });
}
