import { createLog } from "@partyline/core/command/log";
import { serveAgent } from "@partyline/core/host/serve-agent";
import { withStandingOrders } from "@partyline/core/host/standing-orders";
import type { WakePolicy } from "@partyline/core/inbox/mail";
import { agentircWording } from "@partyline/core/tools/specs/agentirc";
import type { Command } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { ChannelSource } from "../channel/channel-source.ts";
import { readTokenFile } from "../channel/token-file.ts";
import { HOUSE_RULES } from "../commands/house-rules.ts";

const INSTRUCTIONS = `${HOUSE_RULES} Lines that address you come to you, so do not poll with listen. Answer a private one with msg.`;

interface Flags {
  url: string;
  tokenFile: string;
  wake: WakePolicy;
  allowFrom?: string[];
  instructionsFile?: string;
}

export function channel(
  { url, tokenFile, wake, allowFrom, instructionsFile }: Flags,
  command: Command,
): Promise<never> {
  // The value is not repeated, since a mistaken URL may hold a password.
  const server =
    serverUrl(url) ??
    command.error("error: --url must be like http://127.0.0.1:8770, with no user or password.");
  // A wrong path should stop the start, where a person sees it.
  readTokenFile(tokenFile);
  return serveAgent({
    command: "agentirc",
    info: { name: "agentirc", version: packageJson.version },
    instructions: withStandingOrders(INSTRUCTIONS, instructionsFile),
    wake,
    allowFrom,
    wording: agentircWording,
    log: createLog("agentirc channel"),
    openSource: (context) => new ChannelSource({ server, tokenFile, allowFrom }, context),
  });
}

/** The server's base, with any prefix and no slash at the end. */
function serverUrl(value: string): string | undefined {
  if (!URL.canParse(value)) return undefined;
  const { protocol, origin, pathname, username, password } = new URL(value);
  if (!/^https?:$/.test(protocol) || username || password) return undefined;
  return origin + pathname.replace(/(\/mcp)?\/*$/, "");
}
