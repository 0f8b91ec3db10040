import { writeSync } from "node:fs";
import { resolve } from "node:path";
import { Writable } from "node:stream";
import { createLog, LOG_LEVELS, type Log, type LogLevel } from "@partyline/core/command/log";
import { runCommand, wholeNumber } from "@partyline/core/command/run-command";
import { stopSignal } from "@partyline/core/host/lifecycle";
import { DAY, MINUTE, systemClock } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import { Command, Option } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { Home } from "../home/home.ts";
import { defaultLogPath, openLog, socketPaths } from "../home/temp-paths.ts";
import type { StartReport } from "../wire/protocol.ts";
import { Daemon } from "./daemon.ts";

interface Flags {
  socketPath?: string;
  logPath: string;
  logLevel: LogLevel;
  idleShutdownMs: number;
}

export function main(): Promise<void> {
  const program = new Command("bobnet-mcp-daemon")
    .description("The BobNet daemon. bobnet-mcp starts it when it is needed.")
    .version(packageJson.version)
    .option("--socket-path <path>", "where to listen")
    .option("--log-path <path>", "where to log", defaultLogPath())
    .addOption(new Option("--log-level <level>").choices(LOG_LEVELS).default("info"))
    .option(
      "--idle-shutdown-ms <ms>",
      "exit after this long with no client",
      wholeNumber(0, 24 * DAY),
      MINUTE,
    )
    .allowUnknownOption()
    .allowExcessArguments()
    .action(serve);
  return runCommand(program);
}

async function serve(flags: Flags): Promise<never> {
  const signalled = stopSignal();
  const log = createLog("daemon", flags.logLevel, appendTo(openLog(flags.logPath)));
  const daemon = await start(flags, log);
  // If the client that wanted a daemon has gone already, there is nobody to wait for.
  const idleMs = (await tellSpawner({})) ? flags.idleShutdownMs : 0;
  if (!daemon) {
    if (!process.env.BOBNET_DAEMON)
      console.error("A daemon is already running for this BOBNET_HOME.");
    process.exit(0);
  }
  const idle = daemon.idleFor(idleMs, new AbortController().signal).then(() => "idle");
  log.info({ reason: await Promise.race([signalled, idle]) }, "stopping");
  daemon.stop();
  process.exit(0);
}

async function start({ socketPath }: Flags, log: Log): Promise<Daemon | undefined> {
  try {
    const home = Home.open(process.env);
    const paths = socketPath ? [resolve(socketPath)] : socketPaths(home);
    return await Daemon.start({ home, socketPaths: paths, clock: systemClock, log });
  } catch (error) {
    const refusal = Refusal.from(error, (err) => log.error({ err }, "could not start"));
    log.error(String(refusal));
    await tellSpawner({ refusal });
    // A spawned daemon's stderr is the log, which has it already.
    if (process.env.BOBNET_DAEMON) process.exit(1);
    throw refusal;
  }
}

/** Resolves false if a client spawned this process and is no longer there. */
function tellSpawner(report: StartReport): Promise<boolean> {
  return new Promise((resolve) => {
    if (process.send) process.send(report, undefined, {}, (error) => resolve(!error));
    else resolve(true);
  });
}

/** Writes at once, so that the last lines before an exit are kept. A full disk costs only lines. */
function appendTo(fd: number): Writable {
  return new Writable({
    write(chunk, _, done) {
      try {
        writeSync(fd, chunk);
      } catch {}
      done();
    },
  });
}
