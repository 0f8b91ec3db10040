import { readdirSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import * as z from "zod";
import type { Log } from "../command/log.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Nudger, Waiter } from "../inbox/nudger.ts";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { PrivateListener } from "../ipc/private-listener.ts";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { parseJson } from "../text/json.ts";
import { type Clock, SECOND } from "../time/clock.ts";
import {
  filePrefix,
  HEARD,
  type HookAnswer,
  type HookReport,
  hookDirectory,
  isAlive,
  MAX_REPORT_BYTES,
  MAX_SESSION_ID_LENGTH,
} from "./hook-protocol.ts";

const MAX_CONNECTIONS = 64;
const REPORT_WAIT_MS = 10 * SECOND;

const Common = z.object({
  at: z.number(),
  session: z.string().min(1).max(MAX_SESSION_ID_LENGTH).optional().catch(undefined),
});

const Report: z.ZodType<HookReport> = z.discriminatedUnion("agent", [
  Common.extend({ agent: z.literal("idle") }),
  Common.extend({ agent: z.literal("busy"), tags: z.array(z.record(z.string(), z.string())) }),
]);

export interface HookListenerOptions {
  /** The command whose `hook` should find this process. */
  command: string;
  inbox: Inbox;
  nudger: Nudger;
  clock: Clock;
  log: Log;
  noteSession(id: string): void;
}

/** The server's end of `COMMAND hook`: a private socket, named after the client that started us. */
export class HookListener {
  readonly #options: HookListenerOptions;
  readonly #listener: PrivateListener;
  #closed = false;
  #newestAt = 0;

  constructor(options: HookListenerOptions) {
    const { command, clock, log } = options;
    const name = `${filePrefix(command, process.ppid)}${process.pid}.sock`;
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
      if (this.#closed) return;
      untold = unseen;
      socket.end(jsonLine({ unseen } satisfies HookAnswer));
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
        if (report) this.#handle(report, socket, answer);
        else socket.destroy();
      },
    });
  }

  #handle(report: HookReport, socket: Socket, answer: (unseen: number) => void): void {
    const { inbox, nudger, log, noteSession } = this.#options;
    // A waiter from before `/clear` can turn up late, with the id of a conversation that is over.
    if (report.session && report.at >= this.#newestAt) noteSession(report.session);
    this.#newestAt = Math.max(this.#newestAt, report.at);
    if (report.agent === "busy") {
      inbox.confirmTags(report.tags);
      answer(nudger.busy(report.at));
      return;
    }
    const waiter: Waiter = { startedAt: report.at, wake: answer, release: () => answer(0) };
    socket.setTimeout(0).on("close", () => nudger.lost(waiter));
    nudger.idle(waiter);
    log.info("a hook is waiting");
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
