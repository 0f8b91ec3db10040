import { serve } from "@hono/node-server";
import { Hono } from "hono";

const { fetch } = new Hono().post("/mcp", async (c) => c.json(await c.req.json()));
serve({ fetch, hostname: "127.0.0.1", port: Number(process.argv[2]) }, () =>
  console.error("ready"),
);
