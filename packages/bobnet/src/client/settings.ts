import { Refusal } from "@partyline/core/tools/refusal";
import { registerSpec } from "@partyline/core/tools/specs/bobnet";
import type * as z from "zod";

export type Profile = z.infer<typeof registerSpec.input>;

export interface Settings {
  /** The defaults of `register`. */
  profile: Profile;
  autoRegister: boolean;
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
    return { profile: parsed.data, autoRegister: read("BOBNET_AUTO_REGISTER") === "1" };
  }
  const causes = parsed.error.issues.map(
    ({ path, message }) => `BOBNET_${String(path[0]).toUpperCase()} ${message}.`,
  );
  throw new Refusal("bad_setup", causes.join(" "), "Correct it in the MCP server's environment.");
}
