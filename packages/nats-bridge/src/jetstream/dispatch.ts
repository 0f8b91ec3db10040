import type { SourceContext } from "@partyline/core/host/source";
import type { Receipt } from "@partyline/core/inbox/states";
import type { Changes } from "@partyline/core/time/changes";
import { SECOND } from "@partyline/core/time/clock";
import type { Reception } from "../bridge/reception.ts";
import type { JetStreamSettings } from "../bridge/settings.ts";
import type { Delivery } from "./delivery.ts";
import { type Creditor, Ledger } from "./ledger.ts";
import { Merge } from "./merge.ts";
import { BATCH_BYTES, type Pull } from "./puller.ts";
import { Unseen } from "./unseen.ts";

/** With this many messages waiting to be written, the rest stay in the stream. */
const MAX_UNWRITTEN = 512;

/** What all subscriptions together may ask for at once, beyond one message each. */
const SHARED_BYTES = 16 * 1024 * 1024;

const PULL: Pull = { batch: 256, waitMs: 30 * SECOND };

/** A member of a queue group takes one job. With several subjects, it asks each briefly in turn. */
const ONE_JOB: Pull = { batch: 1, waitMs: 5 * SECOND };
const ONE_JOB_IN_TURN: Pull = { batch: 1, waitMs: 200 };

export interface DispatchOptions extends SourceContext {
  reception: Reception;
  settings: JetStreamSettings;
  changes: Changes;
  subscriptionCount(): number;
}

/** The way of a delivery from any durable to the inbox, and from there to its ack. */
export class Dispatch {
  readonly ledger: Ledger;
  readonly merge: Merge<Creditor>;
  readonly #options: DispatchOptions;
  readonly #unseen: Unseen;
  readonly #isQueueMember: boolean;
  /** The subscriptions of a queue member that wait to pull. Only the first may. */
  #line: Creditor[] = [];

  constructor(options: DispatchOptions) {
    const { clock, changes, reception, settings } = options;
    const isQueueMember = reception.listener.queue !== undefined;
    this.#options = options;
    this.#isQueueMember = isQueueMember;
    this.ledger = new Ledger(clock, changes);
    this.#unseen = new Unseen({ ...options, isQueueMember, warnAfterMs: settings.unseenWarningMs });
    this.merge = new Merge({
      clock,
      isStalled: () => !options.inbox.hasRoom || this.#unwritten >= MAX_UNWRITTEN,
      hasRoom: () => options.inbox.hasRoom,
      release: (delivery) => this.#toInbox(delivery),
      released: () => changes.announce(),
    });
  }

  get unseenCount(): number {
    return this.#unseen.size;
  }

  /** Runs `pull` once the agent has room for what it may bring, unless `signal` aborts first. */
  async whenThereIsRoom(
    lane: Creditor,
    signal: AbortSignal,
    pull: (size: Pull) => Promise<void>,
  ): Promise<void> {
    const { inbox, changes, subscriptionCount } = this.#options;
    if (!this.#isQueueMember) {
      const hasRoom = () => this.#unwritten < MAX_UNWRITTEN && !this.merge.holdsSomeOf(lane);
      await inbox.room(signal);
      if (!(await changes.until(hasRoom, { signal }))) return;
      await pull({
        ...PULL,
        maxBytes: Math.min(Math.ceil(SHARED_BYTES / subscriptionCount()), BATCH_BYTES),
      });
      return;
    }
    this.#line.push(lane);
    try {
      const isOurTurn = () => this.#line[0] === lane && this.ledger.size === 0;
      if (!(await changes.until(isOurTurn, { signal }))) return;
      await pull(subscriptionCount() > 1 ? ONE_JOB_IN_TURN : ONE_JOB);
    } finally {
      this.#line.splice(this.#line.indexOf(lane), 1);
      changes.announce();
    }
  }

  receive(lane: Creditor, delivery: Delivery): void {
    const { reception, subscriptionCount } = this.#options;
    if (delivery.behind > 0) this.merge.expectMore(lane, delivery.seq);
    else this.merge.expectNothing(lane);

    const isForAgent = reception.isForAgent(delivery.packet);
    // A member's own message is a job for the others, which an ack would take from them too.
    if (!isForAgent && this.#isQueueMember) {
      this.ledger.passOn(delivery);
      return;
    }
    if (!this.ledger.admit(delivery, lane)) return;
    const isInOrder = this.#isQueueMember || (subscriptionCount() === 1 && this.merge.size === 0);
    if (!isForAgent) this.ledger.settle([delivery.id]);
    else if (isInOrder) this.#toInbox(delivery);
    else this.merge.add(lane, delivery);
  }

  written(ids: readonly string[]): void {
    const owed = ids.filter((id) => this.ledger.has(id));
    this.#settle(this.#options.settings.ack === "written" ? owed : this.#unseen.add(owed));
  }

  record(receipt: Receipt, ids: readonly string[]): void {
    if (receipt !== "offered" && receipt !== "withdrawn") this.#settle(ids);
    if (receipt === "seen") this.#unseen.confirmed();
  }

  get #unwritten(): number {
    return this.ledger.size - this.#unseen.size - this.merge.size;
  }

  #settle(ids: readonly string[]): void {
    this.#unseen.remove(ids);
    this.ledger.settle(ids);
    this.merge.noteRoom();
  }

  #toInbox(delivery: Delivery): void {
    this.#options.reception.accept(delivery.id, delivery.packet, delivery);
  }
}
