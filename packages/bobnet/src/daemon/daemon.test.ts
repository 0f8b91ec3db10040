import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { connectTo } from "@partyline/core/ipc/unix-socket";
import { Agent } from "@partyline/harness/clients/agent";
import { BobnetNetwork } from "@partyline/harness/networks/bobnet";
import { testSandbox } from "@partyline/harness/testing";
import { expect, test } from "vitest";

const start = () => BobnetNetwork.start(testSandbox());
const modeOf = (path) => statSync(path).mode & 0o777;
const STEM = `bobnet-mcp-${process.getuid()}`;

test("the first agent starts a daemon, whose socket and files are private", async () => {
  const network = await start();
  await network.join("Bob");

  expect(network.daemon.socket).toBe(network.sandbox.path("Bob/tmp", `${STEM}.sock`));
  expect(modeOf(network.home)).toBe(0o700);
  const files = readdirSync(network.home).map((name) => join(network.home, name));
  for (const path of [network.daemon.socket, ...files])
    expect([path, modeOf(path)]).toEqual([path, 0o600]);
  const [firstLine] = readFileSync(network.sandbox.path("Bob/tmp", `${STEM}.log`), "utf8").split(
    "\n",
  );
  expect(Object.keys(JSON.parse(firstLine))).toEqual(
    expect.arrayContaining(["ts", "level", "msg", "component", "pid"]),
  );
});

test("agents that start together, with different TMPDIRs, meet on one daemon", async () => {
  const network = await start();

  const agents = await Promise.all(["a", "b", "c", "d", "e"].map((name) => network.join(name)));

  for (const agent of agents) expect((await agent.json("list_peers")).peers).toHaveLength(4);
});

test("two homes that share a TMPDIR stay apart", async () => {
  const [one, two] = [await start(), await start()];
  const bob = await one.join("Bob");
  const commandLine = await two.commandLine("Bob");
  commandLine.env.TMPDIR = one.sandbox.path("Bob/tmp");

  await two.online(await Agent.start(two.sandbox, commandLine));

  expect(two.daemon.socket).toMatch(new RegExp(`${STEM}-[0-9a-f]{8}\\.sock$`));
  expect(await bob.json("list_peers")).toEqual({ peers: [] });
});

test("sends in flight when the daemon is killed arrive once, in order", async () => {
  const network = await start();
  const [bob, riker] = [await network.join("Bob"), await network.join("Riker")];
  const bodies = Array.from({ length: 200 }, (_, index) => `m${index}`);

  const sends = bodies.map((body) => bob.call("send_message", { to: "Riker", body }));
  await sends[0];
  await network.crash();
  await Promise.all(sends);
  await bob.call("send_message", { to: "Riker", body: "last" });

  expect((await riker.pushedMessages(201)).map(({ content }) => content)).toEqual([
    ...bodies,
    "last",
  ]);
});

test.each([
  ["garbage", "GET / HTTP/1.1\r\n"],
  ["an oversized frame", "x".repeat(2 * 1024 * 1024)],
])("%s drops that connection only", async (_, data) => {
  const network = await start();
  const bob = await network.join("Bob");
  const { pid, socket: path } = network.daemon;
  const socket = await connectTo(path);

  socket.resume().write(data);
  await new Promise((resolve) => socket.on("close", resolve));

  expect(await bob.json("list_peers")).toEqual({ peers: [] });
  expect(network.daemon.pid).toBe(pid);
});

test("a damaged database is reported to the agent, and left as it is", async () => {
  const network = await start();
  const damage = "not a database ".repeat(100);
  const path = network.sandbox.write("bobnet/bobnet.db", damage);

  const agent = await Agent.start(network.sandbox, await network.commandLine("Bob"));

  expect(await agent.refusal("list_peers")).toContain(`bad_file: Cannot open the database ${path}`);
  expect(readFileSync(path, "utf8")).toBe(damage);
});

test("a daemon with no client exits, and removes its socket", async () => {
  const { sandbox, home } = await start();
  const [socket, log] = [sandbox.path("own.sock"), sandbox.path("own.log")];
  const args = [
    "--socket-path",
    socket,
    "--log-path",
    log,
    "--idle-shutdown-ms",
    "50",
    "--unknown",
    "1",
  ];

  const ran = await sandbox.run({ command: "bobnet-mcp-daemon", args, env: { BOBNET_HOME: home } });

  expect(ran).toMatchObject({ code: 0, stderr: "" });
  expect(readFileSync(log, "utf8")).toMatch(/own\.sock.*"listening".*"reason":"idle"/s);
  expect([socket, join(home, "daemon.json")].filter(existsSync)).toEqual([]);
});
