import { askCommands } from "../asks/commands.ts";
import { channelCommands } from "../channels/commands.ts";
import { listingCommands } from "../channels/listing.ts";
import { rankCommands } from "../channels/rank-commands.ts";
import { claimCommands } from "../claims/commands.ts";
import { peopleCommands } from "../people/commands.ts";
import { search } from "../search/search.ts";
import { staffCommands } from "../staff/commands.ts";
import { dmHistory, history } from "../talk/history.ts";
import { listen } from "../talk/listen.ts";
import { redact } from "../talk/redact.ts";
import { msg, notice, say, topic } from "../talk/say.ts";
import { dms, status } from "../talk/unread.ts";
import type { Command } from "./command.ts";
import { helpCommand } from "./help.ts";

/** By the headings of `help` and the reference. */
export const COMMAND_GROUPS: Record<string, readonly Command[]> = {
  Talking: [say, listen, history, status, topic, msg, dmHistory, dms, search, redact],
  "Asks and claims": [...askCommands, ...claimCommands],
  People: peopleCommands,
  Channels: [...channelCommands, notice, ...rankCommands],
  "The server": [...listingCommands, helpCommand(() => COMMAND_GROUPS), ...staffCommands],
};

export const COMMANDS = Object.values(COMMAND_GROUPS).flat();
