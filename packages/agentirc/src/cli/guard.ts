import { Launch } from "@partyline/core/setup/installation";
import { ProjectSettings } from "@partyline/core/setup/project-settings";
import type { Standing } from "@partyline/core/work/standing";
import type { Command } from "commander";
import { ServerApi } from "../channel/server-api.ts";
import { serverUrl } from "./channel-flags.ts";
import { installation, serverSettingsIn } from "./installation.ts";

export interface GuardFlags {
  url?: string;
  tokenFile?: string;
}

/** Asks as the token of the flags, or else as the agent that `init` set up in this folder. */
export function standingFor({ url, tokenFile }: GuardFlags, command: Command): Promise<Standing> {
  if (url && tokenFile)
    return new ServerApi({ server: serverUrl(url, command), tokenFile }).standing();
  const entry = new ProjectSettings(installation, "claude").entries[installation.key];
  const args = Launch.safeParse(entry).data?.args;
  if (!args) throw new Error("Give guard --url and --token-file, or run agentirc init here.");
  return new ServerApi(serverSettingsIn(args.slice(args.indexOf("channel") + 1))).standing();
}
