import type { Writable } from "node:stream";
import { type Logger, pino } from "pino";
import { isoTime } from "../text/format.ts";

/** Log names, ids and counts. Never a message body, a token or a URL with credentials. */
export type Log = Pick<Logger, "debug" | "info" | "warn" | "error">;

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** If nobody reads the log, lines beyond this backlog are dropped rather than kept or waited for. */
const MAX_BACKLOG_BYTES = 1024 * 1024;

export function createLog(
  component: string,
  level: LogLevel = "info",
  output: Writable = process.stderr,
): Log {
  // A log that cannot be written must not take delivery down with it.
  output.on("error", () => {});
  return pino(
    {
      level,
      base: { component, pid: process.pid },
      timestamp: () => `,"ts":"${isoTime(Date.now())}"`,
      formatters: { level: (label) => ({ level: label }) },
    },
    {
      write(line) {
        if (output.writableLength < MAX_BACKLOG_BYTES) output.write(line);
      },
    },
  );
}
