import type { EncodedEvent } from "@partyline/core/events/channel-event";
import type { Agent } from "@partyline/harness/clients/agent";
import { BobnetNetwork } from "@partyline/harness/networks/bobnet";
import { testSandbox } from "@partyline/harness/testing";

export function start(): Promise<BobnetNetwork> {
  return BobnetNetwork.start(testSandbox());
}

/** The next push of this kind. */
export function nextEvent(agent: Agent, event: string): Promise<EncodedEvent> {
  return agent.pushes.next(({ meta }) => meta.event === event);
}
