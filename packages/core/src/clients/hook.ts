import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { counted } from "../text/format.ts";
import { parseJson } from "../text/json.ts";
import { clientPid, contextOutput, parseHookCall, WAKE_EXIT_CODE } from "./claude-code.ts";
import { filePrefix, HEARD, type HookReport, hookDirectory, isAlive } from "./hook-protocol.ts";

/** The client waits for a hook inside a turn, so a stuck server gets only this long. */
const ANSWER_WAIT_MS = 500;

/** How often a waiter looks for a server that has started, and for reasons to leave. */
const LOOK_AROUND_MS = 250;

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** One client's corner of the hook directory. */
interface Place {
  directory: string;
  prefix: string;
  clientPid: number;
}

/**
 * `COMMAND hook`. When the agent goes idle it waits, and wakes the agent if mail comes. Inside a
 * turn it answers at once. Whatever goes wrong, it exits 0 in silence and disturbs no session.
 */
export async function runHook(command: string): Promise<void> {
  if (process.stdin.isTTY) {
    console.error(`${command} hook is run by an agent client, which sends it an event on stdin.`);
    process.exit(1);
  }
  process.on("uncaughtException", () => process.exit(0));

  const call = parseHookCall(await readInput(), performance.timeOrigin);
  const pid = clientPid(process.env);
  const place = { directory: hookDirectory(), prefix: filePrefix(command, pid), clientPid: pid };
  if (!call || !ensurePrivateDirectory(place.directory)) process.exit(0);

  if (call.report.agent === "idle") {
    const unseen = await waitForMail(place, call.report);
    if (unseen === 0) process.exit(0);
    process.stderr.write(`${nudge(command, unseen)}\n`, () => process.exit(WAKE_EXIT_CODE));
  } else {
    const unseen = await askForNews(place, call.report);
    if (unseen === 0) process.exit(0);
    process.stdout.write(contextOutput(call.event, nudge(command, unseen)), () => process.exit(0));
  }
}

/** Hook output has the standing of the system, so this is fixed text and a count. */
function nudge(command: string, unseen: number): string {
  return `You have ${counted(unseen, "unseen message")}. Call the inbox tool of the ${command} MCP server.`;
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > MAX_INPUT_BYTES) return "";
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString("utf8");
}

async function askForNews(place: Place, report: HookReport): Promise<number> {
  const tooLate = new Promise<number>((resolve) => setTimeout(resolve, ANSWER_WAIT_MS, 0));
  const answers = socketsAt(place).map((path) => Promise.race([ask(path, report), tooLate]));
  return (await Promise.all(answers)).reduce<number>((sum, unseen) => sum + (unseen ?? 0), 0);
}

/** Resolves with a count to wake the agent with, or with 0 when this waiter is not needed. */
function waitForMail(place: Place, report: HookReport): Promise<number> {
  // The client starts a waiter at the end of every turn. This file names the newest, so that the
  // others leave even while no server is there to release them.
  const marker = join(place.directory, `${place.prefix}waiter`);
  const newestStart = () => Number(readIfPresent(marker)) || 0;
  if (newestStart() < report.at) writeFileSync(marker, String(report.at), { mode: 0o600 });

  return new Promise((resolve) => {
    const asked = new Set<string>();
    const lookAround = () => {
      if (!isAlive(place.clientPid)) {
        rmSync(marker, { force: true });
        resolve(0);
      }
      if (newestStart() > report.at) resolve(0);
      for (const path of socketsAt(place).filter((path) => !asked.has(path))) {
        asked.add(path);
        void ask(path, report).then((unseen) => {
          if (unseen === undefined) asked.delete(path);
          else resolve(unseen);
        });
      }
    };
    setInterval(lookAround, LOOK_AROUND_MS);
    lookAround();
  });
}

function socketsAt({ directory, prefix }: Place): string[] {
  // The directory is made again if a cleaner of temporary files has removed it.
  if (!ensurePrivateDirectory(directory)) return [];
  return readdirSync(directory)
    .filter((name) => name.startsWith(prefix) && name.endsWith(".sock"))
    .map((name) => join(directory, name));
}

/** Resolves with the server's count, or with undefined if it went away without giving one. */
function ask(path: string, report: HookReport): Promise<number | undefined> {
  return new Promise((resolve) => {
    const socket = connect(path);
    socket.on("error", () => {}).on("close", () => resolve(undefined));
    socket.write(jsonLine(report));
    readLines(socket, {
      maxBytes: 1024,
      onOverflow: () => socket.destroy(),
      onLine(line) {
        const { unseen } = Object(parseJson(line));
        socket.write(`${HEARD}\n`);
        resolve(Number.isSafeInteger(unseen) && unseen > 0 ? unseen : 0);
      },
    });
  });
}

function readIfPresent(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
