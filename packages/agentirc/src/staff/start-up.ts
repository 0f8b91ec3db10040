import type { StaffRole } from "@partyline/core/tools/specs/agentirc/fields";
import type { Chat } from "../server/chat.ts";
import { FIRST_ACCOUNT } from "./staff.ts";

export interface Appointment {
  nick: string;
  role: StaffRole;
}

/** Gives the roles of `-staff`, and returns a new code for each account that is waiting to be made. */
export function appointAtStart(
  chat: Chat,
  appointments: readonly Appointment[],
  isFirstRun: boolean,
) {
  const { staff, accounts, pageTokens, clock } = chat;
  return chat.write(() => {
    const named = appointments.filter(({ nick }) => !pageTokens.ownerOf(nick));
    for (const { nick, role } of named) if (!staff.roleOf(nick)) staff.setRole(nick, role);
    staff.withdrawInvite(FIRST_ACCOUNT);
    const waiting = named
      .filter(({ nick }) => !accounts.get(nick))
      .map(({ nick, role }) => ({ nick, role: staff.roleOf(nick) ?? role }));
    if (isFirstRun) waiting.unshift({ nick: FIRST_ACCOUNT, role: "founder" });
    return waiting.map((each) => ({
      ...each,
      code: staff.issueInvite({ ...each, invitedBy: null }, clock.now()),
    }));
  });
}
