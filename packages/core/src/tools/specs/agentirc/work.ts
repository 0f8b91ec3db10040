import * as z from "zod";
import { pathFault } from "../../../claims/paths.ts";
import { spec } from "../../tool.ts";
import {
  Channel,
  countUpTo,
  Format,
  LineId,
  MAX_TEXT_LENGTH,
  Nick,
  oneOf,
  Text,
  textUpTo,
  WaitSeconds,
} from "./fields.ts";

export const ask = spec("ask", "Ask a person to approve something. Then call await_answer.", {
  question: Text,
  channel: Channel,
});

export const answer = spec("answer", "Decide an ask. For people only.", {
  id: LineId,
  decision: oneOf(["approve", "deny"]),
  note: textUpTo(MAX_TEXT_LENGTH).optional(),
});

export const awaitAnswer = spec(
  "await_answer",
  "Get the decision on an ask. Only this counts as approval.",
  { id: LineId, wait_seconds: WaitSeconds },
);

export const asks = spec("asks", "List the asks that are not decided.", { format: Format });

const Path = z
  .string()
  .max(500)
  .superRefine((path, context) => {
    const message = pathFault(path);
    if (message) context.addIssue({ code: "custom", message });
  });

const Project = z
  .string()
  .trim()
  .max(200)
  .regex(/^\P{Cc}*$/u, "must be one line")
  .optional();

export const claim = spec("claim", "Reserve files or folders before you edit them: all, or none.", {
  paths: z.array(Path).min(1).max(50),
  ttl_minutes: countUpTo(240, 30),
  note: textUpTo(200).optional(),
  project: Project.describe("Without it, they are claimed in every project"),
  channel: Channel,
});

export const release = spec("release", "Give up claims: these paths, or all of yours.", {
  paths: z.array(Path).max(100).optional(),
  project: Project,
  nick: Nick.optional().describe("Another's, for its owner or an admin"),
  channel: Channel,
});

export const claims = spec("claims", "List the live claims.", {}, { readOnly: true });
