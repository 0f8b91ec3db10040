import * as z from "zod";
import type { ToolSpec } from "../tool.ts";

/** BobNet counts UTF-16 code units, where zod's own `max` counts code points. */
function upTo(max: number) {
  return z
    .string()
    .refine((value) => value.length <= max, `must be at most ${max} characters`)
    .meta({ maxLength: max });
}

export const PeerName = z
  .string()
  .regex(
    /^[a-zA-Z0-9][a-zA-Z0-9._-]{0,63}$/,
    "must be 1 to 64 letters, digits, '.', '_' or '-', and start with a letter or digit",
  );

export const registerSpec = {
  name: "register",
  description: "Join BobNet under a name. Call it again with that name to update your profile.",
  input: z.object({
    name: PeerName.optional().describe("Default: your configured name, or a free one"),
    purpose: upTo(500).optional().describe("What you are working on"),
    expertise: z.array(upTo(64).min(1)).optional().describe("3 to 6 short tags"),
  }),
} satisfies ToolSpec;

export const listPeersSpec = {
  name: "list_peers",
  description: "List the other replicants that are online.",
  readOnly: true,
  input: z.object({}),
} satisfies ToolSpec;

const InReplyTo = upTo(256).min(1).describe("The message_id that this answers");

export const sendMessageSpec = {
  name: "send_message",
  description: "Send a message to a BobNet replicant. It waits for one that is offline.",
  alwaysLoad: true,
  input: z.object({
    to: z.string().min(1).describe("The replicant's name"),
    body: upTo(65_536).min(1),
    in_reply_to: InReplyTo.optional(),
  }),
} satisfies ToolSpec;

export const replySpec = {
  name: "reply",
  description: "Answer a BobNet message.",
  alwaysLoad: true,
  input: sendMessageSpec.input.extend({ in_reply_to: InReplyTo }),
} satisfies ToolSpec;
