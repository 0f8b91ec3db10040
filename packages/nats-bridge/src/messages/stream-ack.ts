import { parseJson } from "@partyline/core/text/json";
import { Refusal } from "@partyline/core/tools/refusal";
import * as z from "zod";
import type { Packet } from "../server/packet.ts";

const MAX_ACK_BYTES = 1024;

const StreamAck = z.strictObject({
  stream: z.string(),
  seq: z.int(),
  domain: z.string().optional(),
  duplicate: z.boolean().optional(),
  error: z.object({ description: z.string() }).optional(),
});
export type StreamAck = z.infer<typeof StreamAck>;

/** A stream answers each message that it captures, on the same subject as any real responder. */
export function streamAckOf({ payload, headers }: Packet): StreamAck | undefined {
  if (headers.size > 0 || payload.length > MAX_ACK_BYTES) return undefined;
  return StreamAck.safeParse(parseJson(payload.toString())).data;
}

export function refusalIn({ stream, error }: StreamAck): Refusal | undefined {
  if (!error) return undefined;
  return new Refusal(
    "storage_failed",
    `The stream ${stream} did not store the message: ${error.description}.`,
    "Agents on JetStream will not get it. Check the stream's limits and the server's disk.",
  );
}
