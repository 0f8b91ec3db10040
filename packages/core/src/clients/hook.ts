import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { namedClient, refuseEdit, WAKE_EXIT_CODE } from "./claude-code.ts";
import { startingClient } from "./client-process.ts";
import { CLIENTS, DIALECTS, parseHookCall } from "./dialects.ts";
import { filePrefix, type HookReport, hookDirectory } from "./hook-protocol.ts";
import { askAll, PATIENT_WAIT_MS } from "./hook-socket.ts";
import { briefing, editRefusal, news, RENEWAL, unguardedEdits } from "./hook-words.ts";
import { waitForNews } from "./waiter.ts";

/** A waiter renews itself when this much of its time-out has passed. */
const RENEW_AT = 0.7;

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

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
    const text = news(key, [await waitForNews(clientPid, prefix, report)]);
    return text ? wake(text) : answer(undefined);
  }
  if (report.agent === "editing") return answer(await judgeEdit(key, prefix, report));

  const isBriefing = report.agent === "starting";
  const isStopping = report.agent === "stopping";
  const answers = await askAll(
    prefix,
    report,
    isBriefing || isStopping ? PATIENT_WAIT_MS : undefined,
  );
  const text = isBriefing
    ? answers.map((each) => briefing(key, each)).join("\n")
    : news(key, answers);
  if (!text) return answer(undefined);
  const dialect = DIALECTS[client];
  answer(isStopping ? dialect.goOn?.(text) : dialect.add(call.event, text));
}

/** An edit that nothing is known against goes ahead, under the client's own permissions. */
async function judgeEdit(key: string, prefix: string, report: HookReport) {
  const answers = await askAll(prefix, report, PATIENT_WAIT_MS);
  const [holding] = answers.flatMap(({ held = [] }) => held);
  // While this file exists, the agent knows that claims go unchecked.
  const marker = join(hookDirectory(), `${prefix}unguarded`);
  if (answers.some(({ held }) => held)) {
    rmSync(marker, { force: true });
    return holding && refuseEdit(editRefusal(key, holding));
  }
  if (existsSync(marker)) return undefined;
  writeFileSync(marker, "", { mode: 0o600 });
  return DIALECTS.claude.add("PreToolUse", unguardedEdits(key));
}

function answer(output: object | undefined): void {
  if (!output) process.exit(0);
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
