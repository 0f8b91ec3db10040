import { join } from "node:path";
import { flagsOf, withDefault } from "@partyline/core/setup/commands";
import type { Installation } from "@partyline/core/setup/installation";
import { Command } from "commander";
import { connect } from "../terminal/terminal.ts";
import { COMMAND, withServerFlags } from "./flags.ts";
import { settingsFrom } from "./settings.ts";

export const installation: Installation = {
  command: COMMAND,
  script: join(import.meta.dirname, `${COMMAND}.js`),
  key: COMMAND,
  tools: [
    "inbox",
    "register",
    "list_peers",
    "send_message",
    "reply",
    "broadcast",
    "update_status",
    "message_status",
    "history",
    "claim",
    "release",
    "claims",
  ],
  hasClaims: true,

  settingsFor(args) {
    const profile = new Command().option("--name <name>").option("--purpose <text>");
    const { unknown, operands } = profile.exitOverride().parseOptions(args);
    const rest = withDefault([...operands, ...unknown], "--wake", "direct");
    flagsOf(withServerFlags(new Command(COMMAND)), rest);
    const { name, purpose } = profile.opts<{ name?: string; purpose?: string }>();
    const { BOBNET_HOME, PARTYLINE_PROJECT } = process.env;
    const env = {
      BOBNET_AUTO_REGISTER: "1",
      ...(name && { BOBNET_NAME: name }),
      ...(purpose && { BOBNET_PURPOSE: purpose }),
      ...(BOBNET_HOME && { BOBNET_HOME }),
      ...(PARTYLINE_PROJECT && { PARTYLINE_PROJECT }),
    };
    settingsFrom(env);
    return { args: rest, env };
  },

  async roundTrip(_, env) {
    Object.assign(process.env, env);
    const { pid, online } = await connect()("status", {});
    return `the daemon answers as process ${pid}, with ${online} online`;
  },
};
