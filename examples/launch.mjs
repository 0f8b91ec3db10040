#!/usr/bin/env node
// Starts Claude Code in an agent's folder. The channels flag must name the server's key in
// .mcp.json, or events vanish without a word, so it is read from there and not written twice.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const OUR_SCRIPT = /(nats-channel-mcp|bobnet-mcp|agentirc)(\.js)?$/;

function fail(message) {
  console.error(`launch: ${message}`);
  process.exit(1);
}

function serversIn(config) {
  try {
    return Object.entries(
      JSON.parse(readFileSync(config, "utf8").replace(/^\ufeff/, "")).mcpServers,
    );
  } catch (error) {
    return fail(`Cannot read the servers in ${config}: ${error.message}`);
  }
}

const [folder, ...rest] = process.argv.slice(2);
if (!folder) fail("Usage: node examples/launch.mjs FOLDER [--on SERVER] [arguments for claude]");

// .mcp.json is the folder's usual server, and SERVER.mcp.json another.
const file = rest[0] === "--on" ? `${rest[1]}.mcp.json` : ".mcp.json";
const claudeArgs =
  rest[0] === "--on" ? [...rest.slice(2), "--mcp-config", file, "--strict-mcp-config"] : rest;
const config = join(folder, file);
const channels = serversIn(config).flatMap(([key, { command, args = [] }]) => {
  const script = [command, args[0]].find((word) => OUR_SCRIPT.test(word));
  if (script?.endsWith(".js") && !existsSync(resolve(folder, script))) {
    fail(
      `${resolve(folder, script)} is missing. Run pnpm build, or correct the path in ${config}.`,
    );
  }
  return script ? [`server:${key}`] : [];
});
if (channels.length === 0) fail(`${config} has no Partyline server.`);

// The flag takes a list, so it goes last, where it cannot swallow a prompt.
const args = [...claudeArgs, "--dangerously-load-development-channels", ...channels];
const { status, error } = spawnSync("claude", args, { cwd: folder, stdio: "inherit" });
if (error) fail(`Cannot run claude: ${error.message}. Is Claude Code on PATH?`);
process.exit(status ?? 1);
