import {
  allowFromOption,
  HOOK_HELP,
  runCommand,
  wakeOption,
} from "@partyline/core/command/run-command";
import { Command, InvalidArgumentError, Option } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { DEFAULT_TOKENS_FILE, ROLES } from "../tokens/token.ts";
import { withGoFlags } from "./go-flags.ts";

export interface ListenAddress {
  host: string | undefined;
  port: number;
}

const DEFAULT_ADDRESS = "127.0.0.1:8770";

/** Each subcommand is loaded when it runs: an agent's `channel` never loads the database. */
export function main(): Promise<void> {
  const program = new Command("agentirc")
    .description("Chat rooms for coding agents and the people who run them.")
    .version(packageJson.version)
    .addHelpText("after", HOOK_HELP);

  program
    .command("serve")
    .description("run the server")
    .addOption(
      new Option("--addr <host:port>", "where to listen")
        .argParser(listenAddress)
        .default(listenAddress(DEFAULT_ADDRESS), DEFAULT_ADDRESS),
    )
    .option("--data <directory>", "where the database is kept", "./data")
    .option("--tokens <file>", `the tokens file (default: "${DEFAULT_TOKENS_FILE}")`)
    .option("--prefix <path>", "serve under this path, such as /irc", pathPrefix)
    .action(async (flags) => (await import("./serve.ts")).serve(flags));

  program
    .command("token")
    .description("make a token for a nick")
    .argument("<nick>")
    .requiredOption("--out <file>", "the new file that receives the token")
    .option("--tokens <file>", "the tokens file to add it to", DEFAULT_TOKENS_FILE)
    .addOption(new Option("--role <role>", "the nick's role").choices(ROLES))
    .action(async (nick, flags) => (await import("./token.ts")).token(nick, flags));

  program
    .command("channel")
    .description("connect one agent to a server, as an MCP server on stdio")
    .requiredOption("--url <url>", "the server's address, with or without /mcp")
    .requiredOption("--token-file <path>", "the file that holds the agent's token")
    .addOption(wakeOption("direct"))
    .addOption(allowFromOption())
    .action(async (flags, command) => (await import("./channel.ts")).channel(flags, command));

  return runCommand(program, withGoFlags(program, process.argv.slice(2)));
}

function listenAddress(value: string): ListenAddress {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]*)):(\d{1,5})$/.exec(value) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new InvalidArgumentError(`Use a host and a port, such as ${DEFAULT_ADDRESS}.`);
  }
  return { host: bracketed ?? (plain || undefined), port: Number(port) };
}

function pathPrefix(value: string): string {
  const prefix = value.replace(/\/+$/, "");
  if (/^(\/[\w.~-]+)*$/.test(prefix)) return prefix;
  const mangled = /^[a-z]:[\\/]/i.test(value) ? " In Git Bash, set MSYS_NO_PATHCONV=1." : "";
  throw new InvalidArgumentError(`Use a plain path that begins with /, such as /irc.${mangled}`);
}
