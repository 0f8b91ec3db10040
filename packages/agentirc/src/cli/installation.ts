import { fileURLToPath } from "node:url";
import { flagsOf } from "@partyline/core/setup/commands";
import type { Installation } from "@partyline/core/setup/installation";
import { Command } from "commander";
import { ServerApi } from "../channel/server-api.ts";
import { readTokenFile } from "../channel/token-file.ts";
import { type ChannelFlags, serverUrl, withChannelFlags } from "./channel-flags.ts";

export const installation: Installation = {
  command: "agentirc",
  script: fileURLToPath(new URL("agentirc.js", import.meta.url)),
  key: "agentirc",
  tools: [
    ...["inbox", "say", "listen", "history", "status", "msg", "dm_history", "dms", "search"],
    ...["ask", "await_answer", "asks", "claim", "release", "claims"],
    ...["who", "whois", "join", "list_channels", "help"],
  ],
  hasClaims: true,

  settingsFor(args) {
    readTokenFile(serverSettingsIn(args).tokenFile);
    return { args: ["channel", ...args] };
  },

  async roundTrip([, ...args]) {
    const settings = serverSettingsIn(args);
    return `${settings.server} knows the token as ${await new ServerApi(settings).ownNick()}`;
  },
};

export function serverSettingsIn(args: string[]) {
  const command = withChannelFlags(new Command("channel"));
  const { url, tokenFile } = flagsOf<ChannelFlags>(command, args);
  return { server: serverUrl(url, command), tokenFile };
}
