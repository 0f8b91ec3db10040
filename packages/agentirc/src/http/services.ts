import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Caller } from "../access/caller.ts";
import type { Origin } from "../commands/command.ts";
import type { Chat } from "../server/chat.ts";
import type { TrustedProxies } from "./proxies.ts";
import type { RunningRequests } from "./running-requests.ts";
import type { Sessions } from "./sessions.ts";

export interface HttpSettings {
  prefix: string;
  /** Anyone may register. */
  isOpen: boolean;
  proxies: TrustedProxies;
  /** Resolves with the text of `/metrics`, if that is served. */
  metrics?(): Promise<string>;
}

/** What the routes work with. */
export interface Services extends HttpSettings {
  chat: Chat;
  sessions: Sessions;
  running: RunningRequests;
}

export interface Env {
  Bindings: HttpBindings;
  Variables: { caller: Caller; hasPlainErrors?: true };
}

/** Runs `work` with a signal that aborts when the client goes, cancels `key`, or the server stops. */
export function asRequest<Result>(
  { chat, running }: Services,
  c: Context<Env>,
  work: (origin: Origin) => Result | Promise<Result>,
  key?: string,
): Promise<Result> {
  return running.run(c.env.outgoing, key, (signal) =>
    work({ chat, caller: c.get("caller"), signal }),
  );
}
