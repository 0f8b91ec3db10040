import type { Sandbox } from "../processes/sandbox.ts";
import { freePort } from "./free-port.ts";
import { NatsServer } from "./nats-server.ts";

const NAMES = ["n1", "n2", "n3"];

/** Three servers with JetStream, by name. Resolves once they have a leader. */
export async function startNatsCluster(sandbox: Sandbox): Promise<Map<string, NatsServer>> {
  const routePorts = await Promise.all(NAMES.map(() => freePort()));
  const routes = routePorts.map((port) => `"nats://127.0.0.1:${port}"`).join(", ");
  const cluster = new Map<string, NatsServer>();
  for (const [index, name] of NAMES.entries()) {
    const config = `
      server_name: ${name}
      cluster { name: test, listen: "127.0.0.1:${routePorts[index]}", routes: [${routes}] }`;
    cluster.set(name, await NatsServer.start(sandbox, { config }));
  }
  const servers = [...cluster.values()];
  await Promise.all(
    servers.map(({ child }) =>
      child.stderr.find((line) => /metadata leader/.test(line) && !/no meta/.test(line)),
    ),
  );
  return cluster;
}
