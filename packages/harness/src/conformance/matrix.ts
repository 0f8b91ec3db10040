import { AgentircNetwork } from "../networks/agentirc.ts";
import { BobnetNetwork } from "../networks/bobnet.ts";
import { NatsNetwork } from "../networks/nats.ts";
import type { Network } from "../networks/network.ts";
import { testSandbox } from "../testing.ts";

export interface Server {
  server: string;
  /** Whether unseen mail outlives the agent's process. */
  keepsMail: boolean;
  start(): Promise<Network>;
}

/** Every conformance test runs against each of these. */
export const SERVERS: Server[] = [
  { server: "nats-bridge", keepsMail: false, start: () => NatsNetwork.start(testSandbox()) },
  { server: "bobnet", keepsMail: true, start: () => BobnetNetwork.start(testSandbox()) },
  { server: "agentirc", keepsMail: true, start: () => AgentircNetwork.start(testSandbox()) },
];

export const CLIENTS = [
  { client: "channels", abilities: { channels: true } },
  { client: "hooks", abilities: { hooks: true } },
  { client: "channels and hooks", abilities: { channels: true, hooks: true } },
  { client: "neither channels nor hooks", abilities: {} },
];

/** `["m1", "m2", …]` */
export function numbered(count: number, stem = "m"): string[] {
  return Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);
}
