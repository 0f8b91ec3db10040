import { Refusal } from "@partyline/core/tools/refusal";

export function notRegistered(): Refusal {
  return new Refusal("not_registered", "You have no name on BobNet yet.", "Call register first.");
}
