import { existsSync } from "node:fs";
import type { Client } from "../clients/dialects.ts";
import { askAll } from "../clients/hook-socket.ts";
import { plain } from "../clients/hook-words.ts";
import { defuse } from "../policy/defuse.ts";
import { columns, messageOf } from "../text/format.ts";
import { Refusal } from "../tools/refusal.ts";
import { handshake } from "./handshake.ts";
import { type Installation, isOurLaunch, Launch, namesServer } from "./installation.ts";
import { ProjectSettings } from "./project-settings.ts";

const REACHED = { channel: "by channel", hook: "by hook", polling: "only by polling" };

/** Checks each link from the client's files to the broker. Resolves false if one is broken. */
export async function doctor(installation: Installation, client: Client): Promise<boolean> {
  const broken = (cause: string, remedy = "") =>
    new Refusal(
      "bad_setup",
      cause,
      remedy ||
        `Run ${installation.command} init${client === "claude" ? "" : ` --client ${client}`} in this folder.`,
    );
  let isSound = true;
  async function check<Found>(link: string, test: () => Promise<[words: string, found?: Found]>) {
    const [verdict, words, found] = await test().then(
      (result) => ["ok", ...result] as const,
      (error) =>
        [
          "BROKEN",
          error instanceof Refusal ? error.explanation : messageOf(error),
          undefined,
        ] as const,
    );
    console.log(`${verdict.padEnd(8)}${link.padEnd(12)}${defuse(words)}`);
    isSound &&= verdict === "ok";
    return found;
  }

  const config = await check("config", async () => {
    const settings = new ProjectSettings(installation, client);
    const keys = Object.keys(settings.entries).filter((key) =>
      isOurLaunch(installation, settings.entries[key]),
    );
    const key = keys.includes(installation.key) ? installation.key : keys[0];
    if (!key) throw broken(`${settings.servers.path} has no entry for ${installation.command}.`);
    return [settings.servers.path, { settings, key, launch: Launch.parse(settings.entries[key]) }];
  });
  if (config) {
    const { settings, key, launch } = config;
    await check("key", async () => {
      if (key === installation.key) return [key];
      throw broken(
        `The entry is named ${key}, and permissions and channels look for ${installation.key}.`,
        "Rename it.",
      );
    });
    await check("binary", async () => [await handshake(launch)]);
    await check("hooks", async () => {
      const fault = hookFault(installation, settings, client);
      if (fault) throw broken(fault);
      return [settings.hooks.path];
    });
    const flags = launch.args.slice(
      launch.args.findIndex((word) => namesServer(installation, word)) + 1,
    );
    await check("round trip", async () => [
      await installation.roundTrip(flags, { ...process.env, ...launch.env }),
    ]);
  }
  console.log(`\n${await liveAgents(installation)}`);
  return isSound;
}

function hookFault(
  installation: Installation,
  settings: ProjectSettings,
  client: Client,
): string | undefined {
  const { path } = settings.hooks;
  if (settings.hooks.get(["disableAllHooks"]) === true)
    return `${path} has disableAllHooks. Take that out.`;
  for (const event of settings.events) {
    const handlers = settings.ourHooks(event).map(({ handler }) => Launch.parse(handler));
    const waits = client === "claude" && (event === "SessionStart" || event === "Stop");
    if (handlers.length === 0) return `${path} has no ${event} hook of ours.`;
    if (waits && !handlers.some(({ asyncRewake }) => asyncRewake))
      return `The ${event} hook in ${path} lacks asyncRewake.`;
    const lost = handlers
      .flatMap(({ args }) => args)
      .find((word) => namesServer(installation, word) && !existsSync(word));
    if (lost) return `The ${event} hook runs ${lost}, which does not exist.`;
  }
  return undefined;
}

async function liveAgents({ command }: Installation): Promise<string> {
  const answers = await askAll(`${command}-`, { agent: "examined", at: 0, tags: [] });
  const rows = answers.map(({ name, reach = "polling", unseen, pid }) => [
    `  ${name === undefined ? "(no name yet)" : plain(name)}`,
    `pid ${pid}`,
    `reached ${REACHED[reach]}`,
    `${unseen} unseen`,
  ]);
  return rows.length > 0
    ? ["Live agents:", ...columns(rows).sort()].join("\n")
    : "No agent is running.";
}
