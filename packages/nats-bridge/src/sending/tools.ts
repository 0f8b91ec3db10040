import type { SourceContext } from "@partyline/core/host/source";
import { SECOND } from "@partyline/core/time/clock";
import { replySpec, requestSpec } from "@partyline/core/tools/specs/nats";
import { type Tool, text, tool } from "@partyline/core/tools/tool";
import type { ServerConnection } from "../server/connection.ts";
import type { Destinations } from "./destinations.ts";
import { PUBLISH_MS, type Publisher } from "./publisher.ts";
import type { Requests } from "./requests.ts";

export interface SendingOptions extends SourceContext {
  name: string;
  destinations: Destinations;
  publisher: Publisher;
  requests: Requests;
  /** Resolves once our own subscriptions are in place, so that a quick answer is not missed. */
  connection(signal: AbortSignal): Promise<ServerConnection>;
}

export function sendingTools(options: SendingOptions): Tool[] {
  const { name: from, destinations, publisher, requests, connection, inbox, clock } = options;
  return [
    tool(replySpec, async ({ to, text: body, in_reply_to: inReplyTo }, { signal }) => {
      const deadline = clock.now() + PUBLISH_MS;
      destinations.check(to);
      await connection(signal);
      await publisher.publish({ subject: to, text: body, from, inReplyTo }, signal, deadline);
      // Only now: under `--ack seen`, a job whose answer did not go out must come again.
      if (inReplyTo) inbox.confirm([inReplyTo]);
      return text(`published to ${to}`);
    }),
    tool(requestSpec, async ({ to, text: body, timeout_seconds }, { signal }) => {
      destinations.check(to);
      const wait = { timeoutMs: timeout_seconds * SECOND, signal };
      return requests.ask(await connection(signal), { subject: to, text: body, from }, wait);
    }),
  ];
}
