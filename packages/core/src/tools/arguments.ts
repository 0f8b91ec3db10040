import * as z from "zod";
import { clip } from "../text/format.ts";
import { Refusal } from "./refusal.ts";

const MAX_ISSUES_NAMED = 5;
const MISSING = "is required";

/** A mistyped argument is `bad_arguments`; one that is missing or breaks a rule, `bad_input`. */
export function parseArguments<Input extends z.ZodType>(input: Input, args: unknown) {
  const parsed = input.safeParse(withoutNulls(args ?? {}), { error: sayWhenMissing });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const mistyped = issues.some(
    ({ code, message }) =>
      (code === "invalid_type" || code === "invalid_union") && message !== MISSING,
  );
  const causes = issues
    .slice(0, MAX_ISSUES_NAMED)
    .map(({ path, message }) => `${path.join(".") || "arguments"}: ${clip(message, 300)}`);
  throw new Refusal(
    mistyped ? "bad_arguments" : "bad_input",
    `${causes.join("; ")}.`,
    "Nothing was done. Correct the call and make it again.",
  );
}

/** Models and scripts send null for an argument that they mean to leave out. */
function withoutNulls(args: unknown): unknown {
  if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
  if (!Object.values(args).includes(null)) return args;
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}

function sayWhenMissing(issue: { input?: unknown }): string | undefined {
  return issue.input === undefined ? MISSING : undefined;
}

/** Extra arguments are ignored, but the schema declares none so that models do not invent any. */
export function jsonSchemaOf(input: z.ZodObject) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    // The bounds that zod gives every integer would only cost tokens.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return { ...schema, type: "object" as const, additionalProperties: false };
}
