import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Agent, isMessage } from "@partyline/harness/clients/agent";
import { numbered } from "@partyline/harness/conformance/matrix";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { start } from "../test-support.ts";

const STEM = `bobnet-mcp-${process.getuid()}`;

async function expectToWork(network, commandLine) {
  const bob = await Agent.start(network.sandbox, commandLine);
  expect(await bob.json("list_peers")).toEqual({ peers: [] });
}

/** Makes a process, and the daemon that it starts, run `script` before anything else. */
function preloading(network, script) {
  return { NODE_OPTIONS: `--require ${network.sandbox.write("preload.cjs", script)}` };
}

describe("when the daemon is killed", () => {
  test("again and again under traffic, nothing accepted is lost, doubled or reordered", async () => {
    const network = await start();
    const senders = [await network.join("Riker"), await network.join("Bill")];
    const bob = await network.join("Bob");
    const sent = [[], []];
    const sendSome = () =>
      senders.flatMap((sender, index) =>
        numbered(60, `${index}-${sent[index].length}-`).map((body, count) => {
          sent[index].push(body);
          return sender.call(count % 5 ? "send_message" : "broadcast", { to: "Bob", body });
        }),
      );

    for (let kills = 0; kills < 6; kills++) {
      const before = sendSome();
      await before[kills * 10];
      await network.crash();
      await Promise.all([...before, ...sendSome()]);
    }
    await network.send(senders[0], "Bob", "last");

    await bob.pushes.find(({ content }) => content === "last");
    const from = (name) =>
      bob.pushes.items.filter(({ meta }) => meta.from === name).map(({ content }) => content);
    expect([from("Riker"), from("Bill")]).toEqual([[...sent[0], "last"], sent[1]]);
    expect(bob.pushes.items.filter(({ meta }) => !meta.from)).toEqual([]);
  });

  test("along with an agent that was just pushed a message, its successor is not pushed it", async () => {
    const network = await start();
    const [riker, bob] = [await network.join("Riker"), await network.join("Bob")];
    const killed = bob.pushes.find(isMessage).then(() => {
      network.signalDaemon("SIGSTOP");
      return bob.kill();
    });
    const sent = network.send(riker, "Bob", "handled");
    await killed;
    await network.crash();
    await sent;

    const successor = await network.join("Bob");

    expect(await successor.pushes.find(({ meta }) => meta.event !== "peer_joined")).toMatchObject({
      meta: { event: "unseen_mail", count: "1" },
    });
  });

  test("a peer that is slow to come back keeps its name, its status and its broadcasts", async () => {
    const network = await start();
    const [riker, bob] = [await network.join("Riker"), await network.join("Bob")];
    await riker.call("update_status", { status: "busy" });
    await network.send(bob, "Riker", "behind the status");
    const before = await bob.json("list_peers");
    riker.server.signal("SIGSTOP");

    await network.crash();

    expect(await bob.json("broadcast", { body: "news" })).toMatchObject({ recipients: ["Riker"] });
    expect(await (await network.launch()).refusal("register", { name: "riker" })).toMatch(
      /^name_in_use/,
    );
    riker.server.signal("SIGCONT");
    expect(await riker.nextEvent("broadcast")).toMatchObject({ content: "news" });
    expect(await bob.json("list_peers")).toEqual(before);
  });

  test("a peer that died with it is seen to leave", async () => {
    const network = await start();
    const [riker, bob] = [await network.join("Riker"), await network.join("Bob")];
    network.freeze();
    await riker.kill();

    await network.crash();

    expect((await bob.pushes.next()).content).toBe("Riker left (disconnected)");
  });
});

test("a receiver that is killed is seen to leave, and its successor reads all its unseen mail", async () => {
  const network = await start();
  const [riker, bob] = [await network.join("Riker"), await network.join("Bob")];
  const sent = numbered(30, "x".repeat(10_000));
  riker.stopReading();
  for (const body of sent) await network.send(bob, "Riker", body);

  await riker.kill();

  expect((await bob.pushes.next()).content).toBe("Riker left (disconnected)");
  expect((await (await network.join("Riker")).hear(30)).map(({ text }) => text)).toEqual(sent);
});

test("a stale socket, lock and address are no obstacle", async () => {
  const network = await start();
  const first = await network.join("Bob");
  const { socket, pid } = network.daemon;
  network.freeze();
  await first.kill();
  await network.crash();
  network.sandbox.directory("Bob/tmp", `${STEM}.lock`);

  expect([socket, join(network.home, "daemon.lock")].every(existsSync)).toBe(true);
  await expectToWork(network, await network.commandLine("Bob"));
  expect(network.daemon).toEqual({ socket, pid: expect.not.toBeOneOf([pid]) });
});

test("a lock file with rubbish in it is no obstacle either", async () => {
  const network = await start();
  network.sandbox.write("bobnet/daemon.lock", "12345\n".repeat(100));
  network.sandbox.write("bobnet/daemon.json", "{");

  await expectToWork(network, await network.commandLine("Bob"));
});

test("another program's socket at the usual path is left to it", async () => {
  const network = await start();
  const path = join(network.sandbox.directory("Bob/tmp"), `${STEM}.sock`);
  const other = createServer((socket) => socket.destroy()).listen(path);
  onTestFinished(() => other.close());

  await expectToWork(network, await network.commandLine("Bob"));

  expect(network.daemon.socket).not.toBe(path);
  expect(existsSync(path)).toBe(true);
});

test("a TMPDIR that is too long for a socket moves it to /tmp", async () => {
  const network = await start();
  const commandLine = await network.commandLine("Bob");
  commandLine.env.TMPDIR = network.sandbox.directory("long".repeat(30));

  await expectToWork(network, commandLine);

  const { socket } = network.daemon;
  network.sandbox.onClose(() => rmSync(socket, { force: true }));
  expect(socket).toMatch(new RegExp(`^/tmp/${STEM}[^/]*\\.sock$`));
});

test.each(["HOME", "XDG_STATE_HOME", "the account"])(
  "the state directory can come from %s",
  async (source) => {
    const network = await start();
    const root = network.sandbox.directory("root");
    const account = `require("os").userInfo = () => ({ homedir: ${JSON.stringify(root)} }); require("module").syncBuiltinESMExports();`;
    const launch = network.sandbox.launchOf({ command: "bobnet", args: ["who"] });
    const env = {
      TMPDIR: launch.env.TMPDIR,
      ...(source === "the account" ? preloading(network, account) : { [source]: root }),
    };
    const home = join(root, source === "XDG_STATE_HOME" ? "" : ".local/state", "bobnet");

    expect(await network.sandbox.spawn({ ...launch, env }).outcome()).toMatchObject({ code: 0 });

    process.kill(JSON.parse(readFileSync(join(home, "daemon.json"), "utf8")).pid, "SIGKILL");
  },
);

test.each([
  ["daemon.lock", /Cannot use the lock .*another user owns it/],
  [".log", /Cannot write the log .*another user owns it/],
])("a %s that another user owns is refused", async (ending, expected) => {
  const network = await start();
  // Only root can give a file away, so the system calls are made to say that it has been.
  const script = `
    const fs = require("fs"), { lstatSync, fstatSync, openSync } = fs, paths = new Map();
    const owned = (stats, path) => stats && String(path).endsWith("${ending}") ? Object.assign(stats, { uid: stats.uid + 1 }) : stats;
    fs.lstatSync = (path, options) => owned(lstatSync(path, options), path);
    fs.openSync = (path, ...rest) => { const fd = openSync(path, ...rest); paths.set(fd, path); return fd; };
    fs.fstatSync = (fd, options) => owned(fstatSync(fd, options), paths.get(fd));
    require("module").syncBuiltinESMExports();`;
  network.sandbox.write("bobnet/daemon.lock", "");

  const ran = await network.startCli(["who"], preloading(network, script)).outcome();

  expect(ran).toMatchObject({ code: 1, stderr: expect.stringMatching(expected) });
});

test("a full disk refuses the send, and every send that it accepted arrives", async () => {
  const network = await start();
  const daemon = await network.startDaemon([], "ulimit -f 2048");
  const bob = await network.join("Bob");
  await (await network.join("Riker")).quit();

  const accepted = [];
  for (let index = 0; ; index++) {
    const body = String(index).padEnd(50_000);
    const { text, isError } = await bob.attempt("send_message", { to: "Riker", body });
    if (isError) {
      expect(text).toMatch(/^storage_failed: .*Nothing was stored or sent/);
      break;
    }
    expect(accepted.push(body)).toBeLessThan(200);
  }
  expect(await bob.json("list_peers")).toEqual({ peers: [] });
  await daemon.kill();
  const riker = await network.join("Riker");
  await network.send(bob, "Riker", "room again");

  await riker.pushes.find(({ content }) => content === "room again");
  expect(riker.pushes.items.filter(isMessage).map(({ content }) => content)).toEqual([
    ...accepted,
    "room again",
  ]);
  expect(accepted.length).toBeGreaterThan(0);
});

describe("a database is reported and left as it is", () => {
  const withSql = (sql) => (path) => new Database(path).exec(sql).close();
  const afresh = (damage) => (path) => {
    rmSync(path);
    damage(path);
    chmodSync(path, 0o600);
  };
  const scribble = (path) => writeFileSync(path, readFileSync(path).fill(0xff, 8192, 20_000));

  test.each([
    [
      "if it is not one",
      (path) => writeFileSync(path, "not a database ".repeat(100)),
      /^bad_file: Cannot open/,
    ],
    ["if pages of it are damaged", scribble, /^bad_file: Cannot open/],
    [
      "if it is another program's",
      afresh(withSql("CREATE TABLE theirs (x)")),
      /^bad_file: .*another program/,
    ],
    [
      "if it is newer",
      withSql("PRAGMA user_version = 99"),
      /^version_mismatch: .*format 99.*Upgrade/,
    ],
  ])("%s", async (_, damage, expected) => {
    const network = await start();
    await (await network.startDaemon([])).kill("SIGTERM");
    const path = join(network.home, "bobnet.db");
    damage(path);
    const before = readFileSync(path);

    const agent = await Agent.start(network.sandbox, await network.commandLine("Bob"));

    expect(await agent.refusal("list_peers")).toMatch(expected);
    expect(await network.cli(["who"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(path),
    });
    await agent.quit();
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

test("a daemon whose TMPDIR is deleted can still be found", async () => {
  const network = await start();
  await network.join("Riker");

  rmSync(network.sandbox.path("Riker/tmp"), { recursive: true });

  const { stdout } = await network.cli(["who"]);
  const { socket } = network.daemon;
  network.sandbox.onClose(() => rmSync(socket, { force: true }));
  expect(stdout).toContain("Riker");
});
