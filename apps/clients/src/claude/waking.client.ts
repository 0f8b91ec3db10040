import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { answerTo } from "../model/scripted-model.ts";
import { placesOf } from "../model/standing.ts";
import { AGENT, SERVERS } from "../servers.ts";
import { type Scene, startScene } from "./scene.ts";

const WAKE_WITHIN_MS = 2000;
/** Longer than a wake may take, so a turn that has not started by then is not coming. */
const QUIET_MS = 3000;
const HOOK_TIMEOUT_SECONDS = 8;
/** In every text that the peer sends. */
const MARK = "peer-words";

/** Sends the texts to the idle agent. The next turn must be prompt, read them all and answer. */
async function expectWake({ network, peer, model, terminal }: Scene, ...labels: string[]) {
  const texts = labels.map((label) => `${MARK} ${label}`);
  const before = model.started.items.length;
  const sentAt = Date.now();
  await Promise.all(texts.map((text) => network.send(peer, AGENT, text)));

  await model.finished.until(() => model.finished.items.length > before);
  const { startedAt = Number.NaN, read = [] } = model.finished.items[before] ?? {};
  console.info(`${labels[0]}: a turn started after ${startedAt - sentAt} ms`);
  expect(read.toSorted()).toEqual(texts.map((text) => network.asReceived(AGENT, text)).sort());
  expect(startedAt - sentAt).toBeLessThan(WAKE_WITHIN_MS);
  const [answer] = await peer.hear(1);
  expect(answer?.text).toContain(answerTo(read));
  expect(placesOf(MARK, model.requests)).toEqual([`result of ${model.inboxTool}`]);
  await terminal.shows(`Turn ${before + 1} is over.`);
}

async function expectTurnsToStayAt({ model }: Scene, count: number) {
  await sleep(QUIET_MS);
  const prompts = model.started.items.map(({ prompt }) => prompt);
  expect(prompts.slice(count)).toEqual([]);
}

describe.each(SERVERS)("Claude Code, set up by init for $name", (server) => {
  test("wakes for a message, once for a burst, not for presence, and after /clear", async () => {
    const scene = await startScene(server);
    const { network, model, terminal } = scene;
    await expectWake(scene, "first");

    await expectWake(scene, ...Array.from({ length: 20 }, (_, index) => `burst ${index}`));
    await expectTurnsToStayAt(scene, 2);

    await (await network.join("cy")).quit();
    await (await network.join("di")).kill();
    await expectTurnsToStayAt(scene, 2);

    await terminal.enter("/clear");
    await expect.poll(() => terminal.screen()).not.toContain("Turn 2 is over.");
    await expectWake(scene, "after clear");
    expect(JSON.stringify(model.requests.at(-1))).not.toContain("burst 0");
    await expectTurnsToStayAt(scene, 3);
  });

  test("wakes when its server starts slowly, behind a wrapper", async () => {
    const scene = await startScene(server, { serverDelaySeconds: 3 });
    await expectWake(scene, "slow start");
    expect(scene.model.started.items).toHaveLength(1);
  });

  test("wakes after the waiter's time-out", async () => {
    const initFlags = ["--hook-timeout", String(HOOK_TIMEOUT_SECONDS)];
    const scene = await startScene(server, { initFlags });
    const firstWaiterGoneAt = Date.now() + HOOK_TIMEOUT_SECONDS * 1000;

    // The message follows a renewal, so that it cannot ride on the next one.
    const { finished } = scene.model;
    await finished.find(({ startedAt }) => startedAt > firstWaiterGoneAt);
    for (const { prompt } of finished.items) expect(prompt).toMatch(/renew/i);
    await scene.terminal.shows(`Turn ${finished.items.length} is over.`);
    await expectWake(scene, "after the time-out");
  });
});
