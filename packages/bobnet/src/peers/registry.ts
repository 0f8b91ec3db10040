import { isoTime } from "@partyline/core/text/format";
import { randomId } from "@partyline/core/text/ids";
import type { Clock } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import type { Feed } from "../mail/feed.ts";
import type { MailStore } from "../mail/store.ts";
import type { LeaveReason, Peer, Push, RequestOf } from "../wire/protocol.ts";
import { firstFreeName, nameKey, sameName } from "./names.ts";

export interface Member {
  peer: Peer;
  readonly feed: Feed;
}

/** Who is online, in the order in which they registered. */
export class Registry {
  readonly #members = new Map<string, Member>();
  readonly #store: MailStore;
  readonly #clock: Clock;

  constructor(store: MailStore, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  find(name: string): Member | undefined {
    return this.#members.get(nameKey(name));
  }

  others(member: Member): Member[] {
    return [...this.#members.values()].filter((other) => other !== member);
  }

  join(request: RequestOf<"register">, feedFor: (name: string) => Feed): Member {
    const { cwd, purpose, expertise, resume } = request;
    // A client can be back on a new connection before its old one is seen to have closed.
    const former = resume && request.name ? this.find(request.name) : undefined;
    if (former && former.peer.peer_id === resume?.peer_id)
      this.#members.delete(nameKey(former.peer.name));

    const name = this.#chooseName(request);
    this.#store.openMailbox(name);
    const peer_id = resume?.peer_id ?? randomId("peer", 12);
    const joined_at = resume?.joined_at ?? isoTime(this.#clock.now());
    const member = {
      peer: { peer_id, name, cwd, purpose, expertise, joined_at },
      feed: feedFor(name),
    };
    this.#members.set(nameKey(name), member);
    // To the others, a peer that outlived its daemon never left.
    if (!resume) this.#announce(member, { push: "joined", peer: member.peer });
    return member;
  }

  update(member: Member, { name, purpose, expertise }: RequestOf<"register">): void {
    const { peer } = member;
    if (name !== undefined && !sameName(name, peer.name)) {
      throw new Refusal(
        "already_registered",
        `You are registered as ${peer.name}.`,
        "Use that name to update your profile.",
      );
    }
    member.peer = {
      ...peer,
      purpose: purpose ?? peer.purpose,
      expertise: expertise ?? peer.expertise,
    };
  }

  leave(member: Member, reason: LeaveReason): void {
    if (this.find(member.peer.name) !== member) return;
    this.#members.delete(nameKey(member.peer.name));
    this.#announce(member, { push: "left", peer: member.peer, reason, at: this.#clock.now() });
  }

  #chooseName({ name, orNumbered }: RequestOf<"register">): string {
    const holder = name === undefined ? undefined : this.find(name);
    if (name !== undefined && !holder) return name;
    if (holder && !orNumbered) {
      throw new Refusal(
        "name_in_use",
        `${holder.peer.name} is online.`,
        "Register under another name.",
      );
    }
    // A name that an agent did not ask for must not bring it someone else's mail.
    return firstFreeName((each) => !this.find(each) && !this.#store.hasUnseen(each), name);
  }

  #announce(about: Member, push: Push): void {
    for (const { feed } of this.others(about)) feed.announce(push);
  }
}
