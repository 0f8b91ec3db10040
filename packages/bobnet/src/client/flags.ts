import { allowFromOption, wakeOption } from "@partyline/core/command/run-command";
import { instructionsFileOption } from "@partyline/core/host/standing-orders";
import { withSetUp } from "@partyline/core/setup/commands";
import type { Command } from "commander";

export const COMMAND = "bobnet-mcp";

export function withServerFlags(command: Command): Command {
  return command
    .addOption(wakeOption("all").env("BOBNET_WAKE"))
    .addOption(allowFromOption().env("BOBNET_ALLOW_FROM"))
    .addOption(instructionsFileOption());
}

export function withInitAndDoctor(program: Command): Command {
  return withSetUp(program, "[--name NAME] [--purpose TEXT]", () => import("./installation.ts"));
}
