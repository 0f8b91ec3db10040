import { basename } from "node:path";
import * as z from "zod";

/** How a client starts an MCP server. */
export const Launch = z.looseObject({
  command: z.string(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).optional(),
});
export type Launch = z.output<typeof Launch>;

type Settings = Pick<Launch, "args" | "env">;

/** What `init` and `doctor` must know of one of our servers. */
export interface Installation {
  /** The command that serves MCP and runs the hooks, and the path of its script. */
  command: string;
  script: string;
  /** The name of its entry in a client's settings. */
  key: string;
  /** Those that only talk and read. A person still allows the others one by one. */
  tools: readonly string[];
  /** Whether it has claims, and so needs a hook before each edit. */
  hasClaims: boolean;
  /** Checks the flags that `init` does not know, and turns them into the server's own. */
  settingsFor(flags: string[]): Settings | Promise<Settings>;
  /** Reaches the broker as this entry would, takes none of its mail, and says what it did. */
  roundTrip(args: string[], env: NodeJS.ProcessEnv): Promise<string>;
}

/** Whether a word of a command line is this server, from this or any other install. */
export function namesServer({ command }: Installation, word: string): boolean {
  return [command, `${command}.js`].includes(basename(word));
}

export function isOurLaunch(installation: Installation, entry: unknown): boolean {
  const launch = Launch.safeParse(entry).data;
  return (
    !!launch && [launch.command, ...launch.args].some((word) => namesServer(installation, word))
  );
}

export function isOurHook(installation: Installation, handler: unknown): boolean {
  const launch = Launch.safeParse(handler).data;
  const words = launch ? [...launch.command.split(/[\s'"]+/), ...launch.args] : [];
  return words.some(
    (word, index) => namesServer(installation, word) && words[index + 1] === "hook",
  );
}
