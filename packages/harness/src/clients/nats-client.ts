import { type ConnectionOptions, connect, headers, type NatsConnection } from "nats";
import type { Sandbox } from "../processes/sandbox.ts";

/** The stock NATS client, which closes with the sandbox. */
export async function natsClient(
  sandbox: Sandbox,
  options: ConnectionOptions,
): Promise<NatsConnection> {
  const client = await connect({ reconnectTimeWait: 50, maxReconnectAttempts: -1, ...options });
  sandbox.onClose(() => client.close());
  return client;
}

/** The publish options of a message that claims to be from `name`. */
export function sentBy(name: string) {
  const sent = headers();
  sent.set("x-from", name);
  return { headers: sent };
}
