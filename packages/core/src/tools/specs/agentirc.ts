import * as z from "zod";
import type { Refusal, RefusalCode } from "../refusal.ts";
import type { ToolSpec } from "../tool.ts";
import { MAX_WAIT_SECONDS } from "./inbox.ts";

// `agentirc channel` forwards parsed arguments to the server, so parsing twice must change nothing.

const ChannelName = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((name) => (name === "" ? "#general" : name.replace(/^#?/, "#")))
  .refine((name) => /^#[a-z0-9_-]{1,32}$/.test(name), "must be 1 to 32 of a-z, 0-9, '_' and '-'")
  .default("#general");

const LineText = z
  .string()
  .overwrite((text) => text.replaceAll("\r", "").trim())
  .min(1, "must not be empty")
  .max(4000, "must be at most 4000 characters");

const LineId = z
  .union([z.int(), z.string()], "must be a line id, such as 12")
  .transform((id) => Number(String(id).replace(/^#/, "")))
  .refine((id) => Number.isSafeInteger(id) && id > 0, "must be a line id, such as 12");

const Format = z.enum(["text", "json"]).default("text");

export const saySpec = {
  name: "say",
  description: "Post a line to a channel. Address someone with @nick.",
  alwaysLoad: true,
  input: z.object({
    text: LineText,
    channel: ChannelName,
    action: z.boolean().default(false).describe("Post it as an action, like /me"),
    in_reply_to: LineId.optional().describe("The id of the line that this answers"),
  }),
} satisfies ToolSpec;

export const listenSpec = {
  name: "listen",
  description: "Read a channel's unread lines, oldest first.",
  alwaysLoad: true,
  input: z.object({
    channel: ChannelName,
    wait_seconds: z
      .int()
      .overwrite((seconds) => Math.min(Math.max(seconds, 0), MAX_WAIT_SECONDS))
      .default(0)
      .describe(`How long to wait if there are none, up to ${MAX_WAIT_SECONDS}`),
    mentions_only: z.boolean().default(false),
    format: Format,
  }),
} satisfies ToolSpec;

export const historySpec = {
  name: "history",
  description: "Read a channel's newest lines, or those before a line.",
  input: z.object({
    channel: ChannelName,
    lines: z
      .int()
      .overwrite((lines) => (lines <= 0 ? 30 : Math.min(lines, 200)))
      .default(30)
      .describe("How many, up to 200"),
    before: LineId.optional().describe("A line id"),
    format: Format,
  }),
} satisfies ToolSpec;

export const agentircSpecs = [saySpec, listenSpec, historySpec];

/** Scripts match these prefixes, which are older than our codes. */
const PREFIXES: Partial<Record<RefusalCode, string>> = {
  bad_arguments: "bad arguments",
  bad_input: "bad input",
  read_only_guest: "read-only guest",
};

export function agentircWording(refusal: Refusal): string {
  return `${PREFIXES[refusal.code] ?? refusal.code}: ${refusal.explanation}`;
}
