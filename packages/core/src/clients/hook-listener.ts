import { readdirSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import * as z from "zod";
import type { Log } from "../command/log.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Nudger, Waiter } from "../inbox/nudger.ts";
import { jsonLine, readLines } from "../ipc/lines.ts";
import { ensurePrivateDirectory } from "../ipc/private-paths.ts";
import { listenPrivately } from "../ipc/unix-socket.ts";
import { parseJson } from "../text/json.ts";
import { SECOND } from "../time/clock.ts";
import {
  filePrefix,
  type HookAnswer,
  type HookReport,
  hookDirectory,
  isAlive,
  MAX_REPORT_BYTES,
} from "./hook-protocol.ts";

const MAX_CONNECTIONS = 64;
const REPORT_WAIT_MS = 10 * SECOND;

const Report: z.ZodType<HookReport> = z.discriminatedUnion("agent", [
  z.object({ agent: z.literal("idle"), at: z.number() }),
  z.object({
    agent: z.literal("busy"),
    at: z.number(),
    tags: z.array(z.record(z.string(), z.string())),
  }),
]);

/** The server's end of `COMMAND hook`: a private socket, named after the client that started us. */
export class HookListener {
  readonly #inbox: Inbox;
  readonly #nudger: Nudger;
  readonly #server = createServer((socket) => this.#accept(socket));
  readonly #log: Log;
  #closed = false;

  constructor(inbox: Inbox, nudger: Nudger, log: Log) {
    this.#log = log;
    this.#inbox = inbox;
    this.#nudger = nudger;
    this.#server.maxConnections = MAX_CONNECTIONS;
  }

  async listen(command: string): Promise<void> {
    const directory = hookDirectory();
    if (!ensurePrivateDirectory(directory)) {
      throw new Error(`${directory} is not private to this user. Remove it, or set TMPDIR.`);
    }
    removeLeftovers(directory);
    const name = `${filePrefix(command, process.ppid)}${process.pid}.sock`;
    await listenPrivately(this.#server, join(directory, name));
  }

  /** A waiter is not released: it outlives this process, and finds the next one. */
  close(): void {
    this.#closed = true;
    this.#server.close();
  }

  #accept(socket: Socket): void {
    socket.on("error", () => {});
    socket.setTimeout(REPORT_WAIT_MS, () => socket.destroy());
    readLines(socket, {
      maxBytes: MAX_REPORT_BYTES,
      onOverflow: () => socket.destroy(),
      onLine: (line) => {
        const report = Report.safeParse(parseJson(line)).data;
        if (report) this.#handle(report, socket);
        else socket.destroy();
      },
    });
  }

  #handle(report: HookReport, socket: Socket): void {
    const answer = (unseen: number) => {
      if (!this.#closed) socket.end(jsonLine({ unseen } satisfies HookAnswer));
    };
    if (report.agent === "busy") {
      this.#inbox.confirmTags(report.tags);
      answer(this.#nudger.busy(report.at));
      return;
    }
    const waiter: Waiter = { startedAt: report.at, wake: answer, release: () => answer(0) };
    socket.setTimeout(0).on("close", () => this.#nudger.lost(waiter));
    this.#nudger.idle(waiter);
    this.#log.info("a hook is waiting");
  }
}

/** Files of killed processes. The last pid in a name is that of the process it belongs to. */
function removeLeftovers(directory: string): void {
  for (const name of readdirSync(directory)) {
    const owner = /-(\d+)(?:\.sock|-waiter)$/.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) rmSync(join(directory, name), { force: true });
  }
}
