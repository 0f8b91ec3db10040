import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { counted } from "../text/format.ts";
import { namedClient, WAKE_EXIT_CODE } from "./claude-code.ts";
import { startingClient } from "./client-process.ts";
import { CLIENTS, DIALECTS, parseHookCall } from "./dialects.ts";
import {
  filePrefix,
  type HookAnswer,
  type HookReport,
  hookDirectory,
  isAlive,
} from "./hook-protocol.ts";
import { ask, askAll, socketsNamed } from "./hook-socket.ts";

/** How often a waiter looks for a server that has started, and for reasons to leave. */
const LOOK_AROUND_MS = 250;

/** A waiter renews itself when this much of its time-out has passed. */
const RENEW_AT = 0.7;

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

// Hook output has the standing of the system, so all of it is fixed text, a count and our own name.
const RENEWAL = "No message has come. This turn only serves to renew the wait for one. End it now.";

function nudge(key: string, unseen: number): string {
  return `You have ${counted(unseen, "unseen message")}. Call the inbox tool of the ${key} MCP server.`;
}

function briefing(key: string, { name, unseen }: HookAnswer): string {
  const who = `Others reach you${name ? ` as ${name}` : ""} through the ${key} MCP server.`;
  return `${who} ${unseen > 0 ? nudge(key, unseen) : "No message is waiting."}`;
}

/**
 * `COMMAND hook`. When the agent goes idle it waits, and wakes the agent if mail comes. Inside a
 * turn it answers at once. Whatever goes wrong, it exits 0 in silence and disturbs no session.
 */
export async function runHook(command: string, key: string): Promise<void> {
  if (process.stdin.isTTY) {
    console.error(`${command} hook is run by an agent client, which sends it an event on stdin.`);
    process.exit(1);
  }
  process.on("uncaughtException", () => process.exit(0));

  const { values: flags } = parseArgs({
    args: process.argv.slice(3),
    options: {
      client: { type: "string" },
      timeout: { type: "string" },
      brief: { type: "boolean" },
    },
    strict: false,
  });
  const client = CLIENTS.find((each) => each === flags.client) ?? "claude";
  const call = parseHookCall(client, await readInput(), performance.timeOrigin);
  if (!call || !ensurePrivateDirectory(hookDirectory())) process.exit(0);
  // Another client that Claude Code started has inherited the variable that names Claude Code.
  const clientPid = (client === "claude" && namedClient(process.env)) || (await startingClient());
  const prefix = filePrefix(command, clientPid);
  const report: HookReport = flags.brief ? { ...call.report, agent: "starting" } : call.report;

  if (report.agent === "idle") {
    const timeoutMs = Number(flags.timeout) * 1000;
    if (timeoutMs > 0) setTimeout(wake, Math.min(timeoutMs * RENEW_AT, 2 ** 31 - 1), RENEWAL);
    const unseen = await waitForMail(clientPid, prefix, report);
    return unseen > 0 ? wake(nudge(key, unseen)) : process.exit(0);
  }

  const answers = await askAll(prefix, report);
  const unseen = answers.reduce((sum, answer) => sum + answer.unseen, 0);
  const text =
    report.agent === "starting"
      ? answers.map((answer) => briefing(key, answer)).join("\n")
      : unseen > 0 && nudge(key, unseen);
  if (!text) process.exit(0);
  const dialect = DIALECTS[client];
  const output = report.agent === "stopping" ? dialect.goOn?.(text) : dialect.add(call.event, text);
  process.stdout.write(JSON.stringify(output), () => process.exit(0));
}

function wake(text: string): void {
  process.stderr.write(`${text}\n`, () => process.exit(WAKE_EXIT_CODE));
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

/** Resolves with a count to wake the agent with, or with 0 when this waiter is not needed. */
function waitForMail(clientPid: number, prefix: string, report: HookReport): Promise<number> {
  // The client starts a waiter at the end of every turn. This file names the newest, so that the
  // others leave even while no server is there to release them.
  const marker = join(hookDirectory(), `${prefix}waiter`);
  const newestStart = () => Number(readIfPresent(marker)) || 0;
  if (newestStart() < report.at) writeFileSync(marker, String(report.at), { mode: 0o600 });

  return new Promise((resolve) => {
    const asked = new Set<string>();
    const lookAround = () => {
      if (!isAlive(clientPid)) {
        rmSync(marker, { force: true });
        resolve(0);
      }
      if (newestStart() > report.at) resolve(0);
      for (const path of socketsNamed(prefix).filter((path) => !asked.has(path))) {
        asked.add(path);
        void ask(path, report).then((answer) =>
          answer ? resolve(answer.unseen) : asked.delete(path),
        );
      }
    };
    setInterval(lookAround, LOOK_AROUND_MS);
    lookAround();
  });
}

function readIfPresent(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
