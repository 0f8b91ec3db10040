import type { Client } from "../clients/dialects.ts";
import type { Installation } from "./installation.ts";
import { ProjectSettings } from "./project-settings.ts";

export interface InitFlags {
  client: Client;
  dryRun?: boolean;
  remove?: boolean;
  hookTimeout: number;
}

const NEXT_STEPS: Record<Client, string> = {
  claude: "Start claude in this folder. It needs no flag, and a message wakes it.",
  codex: "Start codex in this folder, trust the folder, and trust our hooks when it asks.",
  gemini: "Start gemini in this folder.",
  cursor: "Start Cursor in this folder, and approve the server.",
};

const NO_WAKE =
  "This client is told of messages during a turn. Between turns it must wait in inbox.";

/** Every file is read and edited before any is written, so a bad one leaves them all alone. */
export async function init(
  installation: Installation,
  flags: InitFlags,
  serverFlags: string[],
): Promise<void> {
  const { client, dryRun, remove, hookTimeout } = flags;
  const settings = new ProjectSettings(installation, client);
  if (remove) settings.uninstall();
  else {
    const { args, env } = await installation.settingsFor(serverFlags);
    settings.install(
      { command: process.execPath, args: [installation.script, ...args], ...(env && { env }) },
      hookTimeout,
    );
  }

  const changed = settings.files.filter(({ change }) => change);
  for (const file of changed) {
    const { change, path } = file;
    if (!dryRun) file.save();
    console.log(dryRun ? `would ${change} ${path}` : `${change}d ${path}`);
  }
  if (changed.length === 0) console.log("Nothing to change.");
  if (remove || dryRun) return;
  console.log(NEXT_STEPS[client]);
  if (client !== "claude") console.log(NO_WAKE);
}
