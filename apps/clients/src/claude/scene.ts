import { testSandbox } from "@partyline/harness/testing";
import { expect } from "vitest";
import { serveMessages } from "../model/messages-api.ts";
import { ScriptedModel } from "../model/scripted-model.ts";
import { AGENT, PEER, type Server } from "../servers.ts";
import { Terminal } from "../terminal.ts";
import { claudeLaunch } from "./launch.ts";
import { delayServers } from "./slow-start.ts";

export interface SceneOptions {
  initFlags?: string[];
  /** For Claude Code itself. */
  args?: string[];
  serverDelaySeconds?: number;
}

export type Scene = Awaited<ReturnType<typeof startScene>>;

/** For the running test: a network, a peer, and Claude Code sitting idle after `init`. */
export async function startScene(server: Server, options: SceneOptions = {}) {
  const sandbox = testSandbox();
  const { network, command, initFlags, env, isOnline } = await server.start(sandbox);
  const peer = await network.join(PEER);

  const args = ["init", ...initFlags, ...(options.initFlags ?? [])];
  const init = await sandbox.run({ command, args, env, user: AGENT });
  expect(init.code, init.stderr).toBe(0);

  const model = new ScriptedModel((text) => network.sending(PEER, text));
  const modelUrl = await serveMessages(sandbox, (request) => model.decide(request));
  const launch = claudeLaunch(sandbox, modelUrl, env);
  if (options.serverDelaySeconds) delayServers(launch.cwd, options.serverDelaySeconds);
  const terminal = await Terminal.open(sandbox, { ...launch, args: options.args ?? [] });

  await terminal.shows("❯");
  await expect.poll(() => isOnline(peer)).toBe(true);
  return { network, peer, model, terminal };
}
