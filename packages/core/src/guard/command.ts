import { Command } from "commander";
import type { Standing } from "../work/standing.ts";

/** `COMMAND guard`. The server adds the flags with which `standing` reaches its broker. */
export function guardCommand<Flags>(
  command: string,
  standing: (flags: Flags, command: Command) => Promise<Standing>,
): Command {
  return new Command("guard")
    .description("refuse a commit that changes what another has claimed; for git's pre-commit hook")
    .option("--install", "make it this repository's pre-commit hook, with the other flags")
    .action(async (flags, self) => {
      const { guard, installGuard } = await import("./guard.ts");
      if (flags.install)
        return installGuard(process.argv.slice(3).filter((arg) => arg !== "--install"));
      process.exit((await guard({ command, standing: () => standing(flags, self) })) ? 0 : 1);
    });
}
