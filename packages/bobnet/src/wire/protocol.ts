import { ReceiptBatch } from "@partyline/core/inbox/states";
import { RefusalData } from "@partyline/core/tools/refusal";
import { registerSpec, sendMessageSpec } from "@partyline/core/tools/specs/bobnet";
import * as z from "zod";

// The private protocol between clients and the daemon: one JSON object a line, both ways.
// Unknown fields and pushes are ignored, so additions need no new version.

export const WIRE_VERSION = 1;

/** The largest body, every character of it escaped, fits twice over. */
export const MAX_REQUEST_BYTES = 1024 * 1024;

/** The largest answer is the list of peers. */
export const MAX_ANSWER_BYTES = 64 * 1024 * 1024;

export const Peer = z.object({
  peer_id: z.string(),
  name: z.string(),
  cwd: z.string().optional(),
  purpose: z.string().optional(),
  expertise: z.array(z.string()).optional(),
  joined_at: z.string(),
});
export type Peer = z.infer<typeof Peer>;

const Nothing = z.object({});

export const OPERATIONS = {
  hello: {
    request: z.object({ version: z.int() }),
    result: z.object({ version: z.int(), home: z.string() }),
  },
  register: {
    request: registerSpec.input.extend({
      cwd: z.string().max(1024).optional(),
      /** Take a numbered variant of a name that is in use, instead of being refused. */
      orNumbered: z.boolean().optional(),
      /** Carries a registration over to a new connection. */
      resume: Peer.pick({ peer_id: true, joined_at: true }).optional(),
    }),
    result: Peer,
  },
  /** Starts or stops the flow of this name's mail. A client stops it while its inbox is full. */
  flow: { request: z.object({ on: z.boolean() }), result: Nothing },
  receipts: { request: z.object({ batch: ReceiptBatch }), result: Nothing },
  peers: { request: Nothing, result: z.object({ peers: z.array(Peer) }) },
  send: {
    /** The client picks the id, so a send that is repeated after a lost answer is not doubled. */
    request: sendMessageSpec.input.extend({ message_id: z.string().regex(/^msg_[0-9a-z]{16}$/) }),
    result: z.object({
      delivered: z.boolean(),
      message_id: z.string(),
      queued: z.literal(true).optional(),
      error: z.string().optional(),
    }),
  },
  leave: { request: Nothing, result: Nothing },
};
export type Operation = keyof typeof OPERATIONS;
export type RequestOf<Op extends Operation> = z.infer<(typeof OPERATIONS)[Op]["request"]>;
export type ResultOf<Op extends Operation> = z.infer<(typeof OPERATIONS)[Op]["result"]>;

export const RequestFrame = z.object({ id: z.int(), op: z.string(), args: z.unknown() });

export const AnswerFrame = z.object({
  id: z.int(),
  result: z.unknown().optional(),
  refusal: RefusalData.optional(),
});
export type AnswerFrame = z.infer<typeof AnswerFrame>;

export const Message = z.object({
  id: z.string(),
  from: z.string(),
  body: z.string(),
  inReplyTo: z.string().nullable(),
  sentAt: z.number(),
});
export type Message = z.infer<typeof Message>;

export type LeaveReason = "deregistered" | "disconnected";

export const Push = z.discriminatedUnion("push", [
  z.object({ push: z.literal("mail"), message: Message, offeredAt: z.number().nullable() }),
  z.object({ push: z.literal("caught_up") }),
  z.object({ push: z.literal("joined"), peer: Peer }),
  z.object({ push: z.literal("left"), peer: Peer, reason: z.string(), at: z.number() }),
  z.object({ push: z.literal("skipped"), count: z.int() }),
]);
export type Push = z.infer<typeof Push>;

/** What a daemon tells the client that spawned it, over Node's IPC channel. */
export const StartReport = z.object({ refusal: RefusalData.optional() });
export type StartReport = z.infer<typeof StartReport>;
