import * as z from "zod";
import type { ToolSpec } from "../tool.ts";
import { MessageId } from "./inbox.ts";

export const replySpec = {
  name: "reply",
  description: "Publish a message to a NATS subject.",
  alwaysLoad: true,
  input: z.object({
    to: z.string().describe("A subject without wildcards, or a message's reply_to"),
    text: z.string(),
    in_reply_to: MessageId.optional().describe("The message_id that this answers"),
  }),
} satisfies ToolSpec;
