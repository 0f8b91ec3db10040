import { createLog } from "@partyline/core/command/log";
import { HOOK_HELP, runCommand, wakeOption } from "@partyline/core/command/run-command";
import { serveAgent } from "@partyline/core/host/serve-agent";
import type { WakePolicy } from "@partyline/core/inbox/mail";
import { Command, InvalidArgumentError } from "commander";
import packageJson from "../package.json" with { type: "json" };
import { Bridge } from "./bridge/bridge.ts";
import { patternFault } from "./subjects/subject.ts";

const COMMAND = "nats-channel-mcp";

interface Flags {
  name: string;
  subscribe: string[];
  nats: string;
  wake: WakePolicy;
}

export function main(): Promise<void> {
  const program = new Command(COMMAND)
    .description("Brings NATS subjects into a coding agent, as an MCP server on stdio.")
    .version(packageJson.version)
    .requiredOption("--name <name>", "the agent's name", agentName)
    .requiredOption("--subscribe <subject>", "a subject to hear; repeatable", addPattern)
    .option("--nats <url>", "the NATS server", "nats://localhost:4222")
    .addOption(wakeOption("all"))
    .addHelpText("after", HOOK_HELP)
    .action(serve);
  return runCommand(program);
}

function serve({ name, subscribe, nats, wake }: Flags): Promise<never> {
  const log = createLog(COMMAND);
  return serveAgent({
    command: COMMAND,
    info: { name: COMMAND, version: packageJson.version },
    instructions:
      `You are the agent "${name}" on NATS. Each event's subject says where it was published, ` +
      "and from is the name that its sender claims. Send with the reply tool.",
    wake,
    log,
    openSource: (context) => new Bridge({ name, patterns: subscribe, url: nats }, context),
  });
}

function agentName(value: string): string {
  if (/^\P{Cc}{1,128}$/u.test(value) && value === value.trim()) return value;
  throw new InvalidArgumentError("Use 1 to 128 characters on one line, with no space at the ends.");
}

function addPattern(value: string, patterns: string[] = []): string[] {
  const fault = patternFault(value);
  if (fault) throw new InvalidArgumentError(`The subject ${fault}.`);
  return [...new Set([...patterns, value])];
}
