import { readFileSync } from "node:fs";
import { examplePath, startExample } from "@partyline/harness/clients/example-agent";
import { BobnetNetwork } from "@partyline/harness/networks/bobnet";
import { testSandbox } from "@partyline/harness/testing";
import { expect, test } from "vitest";

test("the frontend replicant asks the backend, which answers when it is back", async () => {
  const network = await BobnetNetwork.start(testSandbox());
  const start = async (folder) => {
    const agent = await startExample(network.sandbox, `replicants/${folder}`, {
      BOBNET_HOME: network.home,
    });
    await network.online(agent);
    return agent;
  };
  const frontend = await start("frontend");
  await (await start("backend")).quit();
  const [, to] = /ask `(\w+)`/.exec(
    readFileSync(examplePath("replicants/frontend/AGENT.md"), "utf8"),
  );

  const { message_id } = await frontend.json("send_message", {
    to,
    body: "How does /orders page?",
  });
  const backend = await start("backend");
  const [question] = await backend.hear(1);
  await backend.call("reply", {
    to: question.from,
    body: "By cursor.",
    in_reply_to: question.message_id,
  });

  expect(await frontend.hear(1)).toMatchObject([
    { from: "backend", text: "By cursor.", in_reply_to: message_id },
  ]);
  expect((await frontend.json("list_peers")).peers).toMatchObject([
    { name: "backend", expertise: ["api", "sql", "auth"] },
  ]);
});
