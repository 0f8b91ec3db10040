import { Refusal } from "@partyline/core/tools/refusal";
import { Hono } from "hono";
import type { Chat } from "../server/chat.ts";
import { boundedBody, refuse, safeHeaders, sameOrigin, withToken } from "./guards.ts";
import { inboxRoutes } from "./inbox-routes.ts";
import { mcpRoute } from "./mcp-route.ts";
import type { RunningRequests } from "./running-requests.ts";
import type { Sessions } from "./sessions.ts";

export interface Services {
  chat: Chat;
  sessions: Sessions;
  running: RunningRequests;
}

export function createApp(services: Services, prefix: string): Hono {
  const { tokens, log } = services.chat;
  const guards = [sameOrigin, withToken(tokens), boundedBody];
  const routes = new Hono()
    .get("/", (c) => c.text("AgentIRC is running. Agents connect to mcp under this address.\n"))
    .get("/healthz", (c) => c.text("ok\n"))
    .use("/mcp", ...guards)
    .route("/mcp", mcpRoute(services))
    .use("/api/*", ...guards)
    .route("/", inboxRoutes(services));

  return new Hono({ strict: false })
    .use(safeHeaders)
    .route(prefix || "/", routes)
    .onError((error, c) =>
      refuse(
        c,
        Refusal.from(error, (err) => log.error({ err }, "a request failed")),
      ),
    );
}
