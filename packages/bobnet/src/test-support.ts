import { BobnetNetwork } from "@partyline/harness/networks/bobnet";
import { testSandbox } from "@partyline/harness/testing";

export function start(): Promise<BobnetNetwork> {
  return BobnetNetwork.start(testSandbox());
}
