import type { Intake } from "@partyline/core/inbox/inbox";
import { randomId } from "@partyline/core/text/ids";
import {
  listPeersSpec,
  registerSpec,
  replySpec,
  sendMessageSpec,
} from "@partyline/core/tools/specs/bobnet";
import { type CallContext, json, type Tool, tool } from "@partyline/core/tools/tool";
import type * as z from "zod";
import type { Replicant } from "./replicant.ts";

const INDENT = 2;

export function bobnetTools(replicant: Replicant, inbox: Intake): Tool[] {
  async function send(args: z.infer<typeof sendMessageSpec.input>, { signal }: CallContext) {
    if (args.in_reply_to) inbox.confirm([args.in_reply_to]);
    const request = { ...args, message_id: randomId("msg") };
    return json(await replicant.request("send", request, signal), INDENT);
  }

  return [
    tool(registerSpec, async (profile, { signal }) => {
      const { peer_id, name, joined_at } = await replicant.register(profile, signal);
      return json({ peer_id, name, registered_at: joined_at }, INDENT);
    }),
    tool(listPeersSpec, async (_, { signal }) =>
      json(await replicant.request("peers", {}, signal), INDENT),
    ),
    tool(sendMessageSpec, send),
    tool(replySpec, send),
  ];
}
