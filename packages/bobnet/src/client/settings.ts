import { sessionAtStart } from "@partyline/core/clients/claude-code";
import { Refusal } from "@partyline/core/tools/refusal";
import { registerSpec } from "@partyline/core/tools/specs/bobnet";
import type * as z from "zod";
import { MAX_MESSAGES_A_MINUTE } from "../mail/bounds.ts";

export type Profile = z.infer<typeof registerSpec.input>;

export interface Settings {
  /** The defaults of `register`. */
  profile: Profile;
  autoRegister: boolean;
  session?: string;
  rateLimit?: number;
}

export function settingsFrom(env: NodeJS.ProcessEnv): Settings {
  const read = (name: string) => env[name]?.trim() || undefined;
  const parsed = registerSpec.input.safeParse({
    name: read("BOBNET_NAME"),
    purpose: read("BOBNET_PURPOSE"),
    expertise: read("BOBNET_EXPERTISE")
      ?.split(",")
      .map((tag) => tag.trim())
      .filter(Boolean),
  });
  if (parsed.success) {
    return {
      profile: parsed.data,
      autoRegister: read("BOBNET_AUTO_REGISTER") === "1",
      session: sessionAtStart(env),
      rateLimit: rateLimitFrom(env),
    };
  }
  const causes = parsed.error.issues.map(
    ({ path, message }) => `BOBNET_${String(path[0]).toUpperCase()} ${message}.`,
  );
  throw new Refusal("bad_setup", causes.join(" "), "Correct it in the MCP server's environment.");
}

export function rateLimitFrom(env: NodeJS.ProcessEnv): number | undefined {
  const value = env.BOBNET_RATE_LIMIT?.trim();
  if (!value) return undefined;
  if (/^\d+$/.test(value) && Number(value) <= MAX_MESSAGES_A_MINUTE) return Number(value);
  throw new Refusal(
    "bad_setup",
    `BOBNET_RATE_LIMIT must be a whole number up to ${MAX_MESSAGES_A_MINUTE}.`,
    "It counts messages a minute, and 0 is no limit.",
  );
}
