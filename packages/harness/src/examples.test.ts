import { chmodSync } from "node:fs";
import { examplePath, startExample } from "@partyline/harness/clients/example-agent";
import { NatsNetwork } from "@partyline/harness/networks/nats";
import { testSandbox } from "@partyline/harness/testing";
import { describe, expect, test } from "vitest";

async function stage() {
  const network = await NatsNetwork.start(testSandbox());
  const operator = await network.join("operator", { channels: true });
  const start = async (folder, env) => {
    const agent = await startExample(network.sandbox, folder, {
      NATS_URL: network.server.url,
      ...env,
    });
    await network.online(agent);
    return agent;
  };
  return { operator, start };
}

/** Plays the model: takes one message, and sends the outcome to whom its standing orders name. */
async function followOrders(agent, work) {
  const [{ content, meta }] = await agent.pushedMessages(1);
  const [, next] = /Send [^.]* to `(\w+)`/.exec(agent.mcp.getInstructions());
  await agent.call("reply", {
    to: `agents.${next}`,
    text: work(content),
    in_reply_to: meta.message_id,
  });
}

test("the intro chain passes a task from greeter to closer to the operator", async () => {
  const { operator, start } = await stage();
  const [greeter, closer] = [await start("intro-chain/greeter"), await start("intro-chain/closer")];

  await operator.call("reply", { to: "agents.greeter", text: "queues" });
  await followOrders(greeter, (topic) => `Meet ${topic}.`);
  await followOrders(closer, (opening) => `${opening} Try one.`);

  expect(await operator.hear(1)).toMatchObject([{ from: "closer", text: "Meet queues. Try one." }]);
});

test("the code reviewer answers a request", async () => {
  const { operator, start } = await stage();
  const reviewer = await start("code-reviewer");

  const review = operator.json("request", { to: "reviews.web", text: "-a\n+b" });
  const [{ meta }] = await reviewer.pushedMessages(1);
  await reviewer.call("reply", {
    to: meta.reply_to,
    text: "Nothing found.",
    in_reply_to: meta.message_id,
  });

  expect(await review).toMatchObject({ from: "reviewer", text: "Nothing found." });
});

test("the worker pool shares jobs out", async () => {
  const { operator, start } = await stage();
  const workers = [await start("worker-pool"), await start("worker-pool", { WORKER: "worker-2" })];

  for (const text of ["one", "two"]) await operator.call("reply", { to: "jobs.docs", text });
  await Promise.all(workers.map(({ pushes }) => pushes.find(() => true)));
  for (const worker of workers) await followOrders(worker, (job) => job);

  const results = await operator.hear(2);
  expect(results.map(({ from }) => from)).toEqual(["worker-1", "worker-2"]);
  expect(results.map(({ text }) => text).sort()).toEqual(["one", "two"]);
});

describe("the launcher", () => {
  /** Its `claude` only prints where and how it was run. */
  function launch(sandbox, ...args) {
    chmodSync(sandbox.write("bin/claude", '#!/bin/sh\npwd\nprintf "%s\\n" "$@"\nexit 7\n'), 0o755);
    const { cwd, env } = sandbox.surroundings();
    const launcher = { program: process.execPath, args: [examplePath("launch.mjs"), ...args] };
    return sandbox
      .spawn({ ...launcher, cwd, env: { ...env, PATH: sandbox.path("bin") } })
      .outcome();
  }
  const FLAG = "--dangerously-load-development-channels";

  test("runs the client in the folder, with the flag for its server", async () => {
    const folder = examplePath("intro-chain/greeter");

    const { code, stdout } = await launch(testSandbox(), folder, "a prompt");

    expect([code, ...stdout.split("\n")]).toEqual([7, folder, "a prompt", FLAG, "server:nats"]);
  });

  test("follows a key that was renamed, and says what is missing", async () => {
    const sandbox = testSandbox();
    const withServers = (mcpServers) => {
      sandbox.write("agent/.mcp.json", JSON.stringify({ mcpServers }));
      return launch(sandbox, sandbox.path("agent"));
    };
    const other = { type: "http", url: "http://127.0.0.1:1" };

    expect((await withServers({ other, bus: { command: "nats-channel-mcp" } })).stdout).toMatch(
      /channels\nserver:bus$/,
    );
    expect((await withServers({ other })).stderr).toContain("no Partyline server");
    expect(
      (await withServers({ bus: { command: "node", args: ["nats-channel-mcp.js"] } })).stderr,
    ).toContain("pnpm build");
  });
});
