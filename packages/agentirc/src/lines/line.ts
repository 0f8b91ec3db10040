import * as z from "zod";

export const Line = z.object({
  id: z.int(),
  channel: z.string(),
  nick: z.string(),
  kind: z.string(),
  text: z.string(),
  replyTo: z.int().nullable(),
  at: z.number(),
});
export type Line = z.infer<typeof Line>;

export type LineKind = "msg" | "action" | "join";
