import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

// Below the range that the kernel hands out, so that no outgoing connection takes the port of a
// server that is down for a restart. Each test worker has a share of its own.
const FIRST_PORT = 20_000;
const SHARES = 50;
const PORTS_PER_SHARE = 200;

const share = Number(process.env.VITEST_POOL_ID ?? 0) % SHARES;
let next = randomInt(PORTS_PER_SHARE);

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  for (let tried = 0; tried < PORTS_PER_SHARE; tried++) {
    const port = FIRST_PORT + share * PORTS_PER_SHARE + (next++ % PORTS_PER_SHARE);
    if (await isFree(port)) return port;
  }
  throw new Error("No loopback port is free.");
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer();
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    await once(server.close(), "close");
    return true;
  } catch {
    return false;
  }
}
