import { NatsNetwork } from "@partyline/harness/networks/nats";
import { testSandbox } from "@partyline/harness/testing";

export const STREAM = "channel-mcp";

/** A server whose agents all use JetStream, and an outsider's view of it. */
export async function jetstreamNetwork(...flags: string[]) {
  const network = await NatsNetwork.start(testSandbox(), { flags: ["--jetstream", ...flags] });
  const nats = await network.outsider();
  const { streams, consumers } = await nats.jetstreamManager();
  const js = nats.jetstream();
  const store = async (subject: string, ...texts: string[]) => {
    await Promise.all(texts.map((text) => js.publish(subject, text)));
  };
  const durables = async () => (await consumers.list(STREAM).next()).map(({ name }) => name).sort();
  return { network, nats, streams, consumers, store, durables };
}

export function contents(pushes: readonly { content: string }[]): string[] {
  return pushes.map(({ content }) => content);
}
