import { readdirSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import * as z from "zod";
import type { Log } from "../command/log.ts";
import type { Source } from "../host/source.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Nudger, Waiter } from "../inbox/nudger.ts";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { PrivateListener } from "../ipc/private-listener.ts";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { parseJson } from "../text/json.ts";
import { type Clock, SECOND } from "../time/clock.ts";
import {
  type AgentActivity,
  filePrefix,
  HEARD,
  type HookAnswer,
  type HookReport,
  hookDirectory,
  isAlive,
  MAX_REPORT_BYTES,
  MAX_SESSION_ID_LENGTH,
  MOMENTS,
} from "./hook-protocol.ts";

const MAX_CONNECTIONS = 64;
const REPORT_WAIT_MS = 10 * SECOND;

const Report: z.ZodType<HookReport> = z.object({
  agent: z.enum(MOMENTS),
  at: z.number(),
  folder: z.string().optional(),
  session: z.string().min(1).max(MAX_SESSION_ID_LENGTH).optional().catch(undefined),
  tags: z.array(z.record(z.string(), z.string())).default([]),
});

export interface HookListenerOptions {
  /** The command whose `hook` should find this process. */
  command: string;
  clientPid: number;
  inbox: Inbox;
  nudger: Nudger;
  clock: Clock;
  log: Log;
  source: Pick<Source, "name" | "noteSession" | "noteActivity">;
}

/** The server's end of `COMMAND hook`: a private socket, named after the client that started us. */
export class HookListener {
  readonly #options: HookListenerOptions;
  readonly #listener: PrivateListener;
  readonly #folder = process.cwd();
  #closed = false;
  #newestAt = 0;
  #activity?: AgentActivity;

  constructor(options: HookListenerOptions) {
    const { command, clientPid, clock, log } = options;
    const name = `${filePrefix(command, clientPid)}${process.pid}.sock`;
    this.#options = options;
    this.#listener = new PrivateListener({
      clock,
      log,
      maxConnections: MAX_CONNECTIONS,
      paths: () => [join(preparedDirectory(), name)],
      accept: (socket) => this.#accept(socket),
      listening: () => log.info("listening for hooks"),
    });
  }

  listen(): Promise<void> {
    return this.#listener.open();
  }

  /** A waiter is not released: it outlives this process, and finds the next one. */
  close(): void {
    this.#closed = true;
    this.#listener.close();
  }

  #accept(socket: Socket): void {
    let untold = 0;
    const answer = (unseen: number) => {
      untold = unseen;
      this.#send(socket, { unseen });
    };
    socket.on("error", () => {});
    socket.on("close", () => untold > 0 && this.#options.nudger.unheard());
    socket.setTimeout(REPORT_WAIT_MS, () => socket.destroy());
    readLines(socket, {
      maxBytes: MAX_REPORT_BYTES,
      onOverflow: () => socket.destroy(),
      onLine: (line) => {
        if (line === HEARD) untold = 0;
        const report = Report.safeParse(parseJson(line)).data;
        if (report && (report.folder ?? this.#folder) === this.#folder)
          this.#handle(report, socket, answer);
        else socket.destroy();
      },
    });
  }

  #send(socket: Socket, answer: HookAnswer): void {
    if (!this.#closed) socket.end(jsonLine(answer));
  }

  #handle(report: HookReport, socket: Socket, answer: (unseen: number) => void): void {
    const { inbox, nudger, log, source } = this.#options;
    // A waiter from before `/clear` can turn up late, with the id of a conversation that is over.
    const isNewest = report.agent !== "examined" && report.at >= this.#newestAt;
    // The briefing starts beside a waiter, and must not make that one look old.
    if (isNewest && report.agent !== "starting") this.#newestAt = report.at;
    if (isNewest && report.session) source.noteSession?.(report.session);
    const note = (activity: AgentActivity) => isNewest && this.#noteActivity(activity);

    switch (report.agent) {
      case "starting":
      case "examined":
        this.#send(socket, this.#summary());
        return;
      case "blocked":
        note("waiting for a person");
        answer(0);
        return;
      case "busy":
      case "stopping": {
        inbox.confirmTags(report.tags);
        const unseen = nudger.busy(report.at);
        note(report.agent === "stopping" && unseen === 0 ? "idle" : "working");
        answer(unseen);
        return;
      }
      case "idle": {
        const waiter: Waiter = { startedAt: report.at, wake: answer, release: () => answer(0) };
        socket.setTimeout(0).on("close", () => nudger.lost(waiter));
        nudger.idle(waiter);
        note("idle");
        log.info("a hook is waiting");
      }
    }
  }

  #noteActivity(activity: AgentActivity): void {
    if (activity !== this.#activity) this.#options.source.noteActivity?.(activity);
    this.#activity = activity;
  }

  #summary(): HookAnswer {
    const { inbox, nudger, source } = this.#options;
    // In a turn there may be no waiter, and the next tool call tells it.
    const hasHook = nudger.hasWaiter || (this.#activity ?? "idle") !== "idle";
    const reach = inbox.proven ? "channel" : hasHook ? "hook" : "polling";
    return { unseen: inbox.pressing().length, name: source.name, pid: process.pid, reach };
  }
}

function preparedDirectory(): string {
  const directory = hookDirectory();
  if (!ensurePrivateDirectory(directory)) {
    throw new Error(`${directory} is not private to this user. Remove it, or set TMPDIR.`);
  }
  removeLeftovers(directory);
  return directory;
}

/** Files of killed processes. The last pid in a name is that of the process it belongs to. */
function removeLeftovers(directory: string): void {
  for (const name of readdirSync(directory)) {
    const owner = /-(\d+)(?:\.sock|-waiter)$/.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) rmSync(join(directory, name), { force: true });
  }
}
