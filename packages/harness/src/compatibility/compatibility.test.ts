import { expect, test } from "vitest";
import { AgentircNetwork } from "../networks/agentirc.ts";
import { BobnetNetwork } from "../networks/bobnet.ts";
import { NatsNetwork } from "../networks/nats.ts";
import { testSandbox } from "../testing.ts";
import { breaks } from "./breaks.ts";
import { breaksOfReleases } from "./releases.ts";
import { flagFacts, toolFacts } from "./surface.ts";

test.each([
  ["bobnet", async (sandbox) => (await BobnetNetwork.start(sandbox)).join("ada")],
  ["agentirc-channel", async (sandbox) => (await AgentircNetwork.start(sandbox)).join("ada")],
  ["agentirc-http", async (sandbox) => (await AgentircNetwork.start(sandbox)).joinOverHttp("ada")],
  [
    "nats",
    async (sandbox) => (await NatsNetwork.start(sandbox, { flags: ["--jetstream"] })).join("ada"),
  ],
])("the tools of %s take all that they took in each release", async (name, join) => {
  expect(breaksOfReleases(`tools-${name}.txt`, await toolFacts(await join(testSandbox())))).toEqual(
    [],
  );
});

test("every command has the flags that it had in each release", async () => {
  const sandbox = testSandbox();
  const commands = ["agentirc", "bobnet", "bobnet-mcp", "bobnet-mcp-daemon", "nats-channel-mcp"];
  const facts = await Promise.all(commands.map((command) => flagFacts(sandbox, command)));

  expect(breaksOfReleases("flags.txt", facts.flat())).toEqual([]);
});

test("a removal or a new rule is a break, and an addition or a looser rule is not", () => {
  const released = [
    'say type "object"',
    'say.text type "string"',
    "say.text maxLength 10",
    "say.text is required",
  ];
  const after = (removed, ...added) =>
    breaks(released, [...released.filter((fact) => !fact.includes(removed)), ...added]);

  expect(
    after("maxLength", "say.text maxLength 20", 'say.to type "string"', "say.to maxLength 1"),
  ).toEqual([]);
  expect(after("required", 'new type "object"', "new.x is required")).toEqual([]);
  expect(
    after("maxLength", "say.text maxLength 9", "say.text minLength 1", "say.to is required"),
  ).toHaveLength(3);
  expect(after("string")).toEqual(['gone: say.text type "string"']);
});
