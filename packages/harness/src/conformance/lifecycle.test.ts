import { describe, expect, test } from "vitest";
import { numbered, SERVERS } from "./matrix.ts";

const CLEAN_EXIT = { code: 0, signal: null };

// How long a stop may take is tested in core, on a manual clock. These show that it comes by itself.
describe.each(SERVERS)("$server", ({ start }) => {
  test("exits when stdin closes, in the middle of a long poll", async () => {
    const ada = await (await start()).join("ada");
    const poll = ada.inbox({ wait_seconds: 50 }).catch(() => "ended");
    await ada.mcp.ping();

    expect(await ada.quit()).toEqual(CLEAN_EXIT);
    await poll;
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])(
    "exits on %s while stdin stays open",
    async (signal) => {
      const ada = await (await start()).join("ada");

      expect(await ada.server.kill(signal)).toEqual(CLEAN_EXIT);
    },
  );

  test("exits when stdout breaks", async () => {
    const network = await start();
    const [ada, bo] = [await network.join("ada"), await network.join("bo")];

    bo.server.process.stdout.destroy();
    await network.send(ada, "bo", "into the void");

    expect(await bo.server.exited).toEqual(CLEAN_EXIT);
  });

  test("exits though its client has stopped reading and its broker is frozen", async () => {
    const network = await start();
    const [ada, bo] = [await network.join("ada"), await network.join("bo", { wake: "all" })];
    bo.stopReading();
    for (const text of numbered(60, "語".repeat(3900))) await network.send(ada, "bo", text);
    network.freeze();

    expect(await bo.server.kill("SIGINT")).toEqual(CLEAN_EXIT);
  });

  test("reconnects by itself after its broker is killed", async () => {
    const network = await start();
    const [ada, bo] = [await network.join("ada"), await network.join("bo")];
    await network.send(ada, "bo", "before");
    await bo.pushedMessages(1);

    await network.crash();
    await Promise.all([network.online(ada), network.online(bo)]);
    await network.send(ada, "bo", "after");

    expect(await bo.pushedMessages(1)).toMatchObject([
      { content: network.asReceived("bo", "after") },
    ]);
    const { messages } = await bo.inbox();
    expect(messages.filter(({ event }) => event === "message").map(({ text }) => text)).toEqual(
      ["before", "after"].map((text) => network.asReceived("bo", text)),
    );
  });
});
