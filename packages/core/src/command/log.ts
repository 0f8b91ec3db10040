import type { Writable } from "node:stream";
import { codeOf, isoTime, messageOf } from "../text/format.ts";

// A logging library would take a tenth of every start, for these few lines.

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Log names, ids and counts. Never a message body, a token or a URL with credentials. */
export type Log = Record<
  LogLevel,
  (...entry: [msg: string] | [facts: object, msg: string]) => void
>;

/** If nobody reads the log, lines beyond this backlog are dropped rather than kept or waited for. */
const MAX_BACKLOG_BYTES = 1024 * 1024;

/** Writes one JSON object a line. */
export function createLog(
  component: string,
  lowest: LogLevel = "info",
  output: Writable = process.stderr,
): Log {
  // A log that cannot be written must not take delivery down with it.
  output.on("error", () => {});
  const at = (level: LogLevel): Log[LogLevel] => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(lowest)) return () => {};
    return (...entry) => {
      if (output.writableLength >= MAX_BACKLOG_BYTES) return;
      const [facts, msg] = entry.length === 1 ? [{}, ...entry] : entry;
      const line = { level, ts: isoTime(Date.now()), component, pid: process.pid, ...facts, msg };
      output.write(`${JSON.stringify(line, showErrors)}\n`);
    };
  };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}

function showErrors(_: string, value: unknown): unknown {
  if (!(value instanceof Error)) return value;
  const { name, message, stack, cause } = value;
  // As text, because a cause can be anything, even the error itself.
  const because = cause === undefined ? undefined : messageOf(cause);
  return { type: name, code: codeOf(value), message, cause: because, stack };
}
