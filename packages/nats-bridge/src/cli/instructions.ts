import type { Log } from "@partyline/core/command/log";
import { fullInstructions } from "@partyline/core/host/agent-host";
import { readTextFile } from "@partyline/core/text/text-file";
import { Refusal } from "@partyline/core/tools/refusal";

/** Claude Code cuts a server's instructions here. Before 2.1.296 it kept half as much. */
const KEPT_LENGTH = 4096;

export interface InstructionFlags {
  name: string;
  instructions?: string;
  instructionsFile?: string;
  jetstream?: boolean;
}

/** The agent's standing orders: from the file, or else the flag, or else the least that it needs. */
export function instructionsOf(flags: InstructionFlags, log: Log): string {
  const { instructionsFile: file } = flags;
  const orders = (file ? readTextFile(file, "instructions file") : flags.instructions)?.trim();
  if (file && !orders) {
    const next = "Write the agent's orders in it, or leave out --instructions-file.";
    throw new Refusal("bad_file", `The instructions file ${file} is empty.`, next);
  }
  if (!orders) return defaultInstructions(flags);

  const excess = fullInstructions(orders).length - KEPT_LENGTH;
  if (excess > 0) {
    log.warn(
      `Claude Code keeps ${KEPT_LENGTH} characters of instructions, so the agent will not see the ` +
        `last ${excess} of ${file ?? "--instructions"}. Shorten them, or move detail to CLAUDE.md.`,
    );
  }
  return orders;
}

function defaultInstructions({ name, jetstream }: InstructionFlags): string {
  const history = jetstream
    ? "replay reads earlier messages."
    : "What is published while you are not running is not kept.";
  return (
    `You are the agent "${name}" on NATS. An event's subject is where it was published, and from ` +
    "is the name that its sender claims. Send with the reply tool. If an event has reply_to, its " +
    `sender is waiting: answer with reply to that subject. ${history}`
  );
}
