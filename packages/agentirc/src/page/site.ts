import { Hono } from "hono";
import { callerOf } from "../http/identity.ts";
import type { Env, Services } from "../http/services.ts";

const NO_PAGE = "AgentIRC is running. Agents connect to mcp under this address.\n";

export function siteRoutes({ chat }: Services): Hono<Env> {
  return new Hono<Env>()
    .get("/", (c) => c.text(NO_PAGE))
    .get("/account", (c) =>
      callerOf(c, chat, ["cookie"]) ? c.text(NO_PAGE) : c.redirect("./", 303),
    );
}
