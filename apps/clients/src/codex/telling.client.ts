import { testSandbox } from "@partyline/harness/testing";
import { expect, test } from "vitest";
import { serveResponses } from "../model/responses-api.ts";
import { answerTo, ScriptedModel } from "../model/scripted-model.ts";
import { placesOf } from "../model/standing.ts";
import { AGENT, PEER, SERVERS } from "../servers.ts";
import { Terminal } from "../terminal.ts";
import { codexLaunch } from "./launch.ts";

const MARK = "peer-words";

test.each(SERVERS)(
  "Codex, set up by init for $name, is told of mail as a turn starts and ends",
  async (server) => {
    const sandbox = testSandbox();
    const { network, command, initFlags, env, isOnline } = await server.start(sandbox);
    const peer = await network.join(PEER);
    const args = ["init", "--client", "codex", ...initFlags];
    const init = await sandbox.run({ command, args, env, user: AGENT });
    expect(init.code, init.stderr).toBe(0);

    const model = new ScriptedModel((text) => network.sending(PEER, text));
    const [early, late] = [`${MARK} early`, `${MARK} late`];
    const modelUrl = await serveResponses(sandbox, async (request) => {
      const move = await model.decide(request);
      // No tool call follows these last words, so only the end of the turn can tell of this one.
      if ("say" in move && move.say === "Turn 1 is over.") await network.send(peer, AGENT, late);
      return move;
    });
    const terminal = await Terminal.open(sandbox, codexLaunch(sandbox, modelUrl, env));
    await terminal.shows("Trust all and continue");
    await terminal.press("Down");
    await terminal.shows(/› 2\. Trust all/);
    await terminal.press("Enter");
    await terminal.shows("Ask Codex");
    await expect.poll(() => isOnline(peer)).toBe(true);

    await network.send(peer, AGENT, early);
    await terminal.enter("Carry on");

    await terminal.shows("Turn 2 is over.");
    const read = [early, late].map((text) => [network.asReceived(AGENT, text)]);
    expect(model.finished.items.map((turn) => turn.read)).toEqual(read);
    const answers = (await peer.hear(2)).map(({ text }) => text);
    expect(answers).toEqual(read.map((texts) => network.asReceived(PEER, answerTo(texts))));
    expect(placesOf(MARK, model.requests)).toEqual([`result of ${model.inboxTool}`]);
  },
);
