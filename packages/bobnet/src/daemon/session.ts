import type { Socket } from "node:net";
import type { Log } from "@partyline/core/command/log";
import { jsonLine, readLines } from "@partyline/core/ipc/lines";
import { parseJson } from "@partyline/core/text/json";
import type { Clock } from "@partyline/core/time/clock";
import { parseArguments } from "@partyline/core/tools/arguments";
import { Refusal } from "@partyline/core/tools/refusal";
import type { Home } from "../home/home.ts";
import { Feed } from "../mail/feed.ts";
import { send } from "../mail/send.ts";
import type { MailStore } from "../mail/store.ts";
import { notRegistered } from "../peers/not-registered.ts";
import type { Member, Registry } from "../peers/registry.ts";
import {
  type AnswerFrame,
  type LeaveReason,
  MAX_REQUEST_BYTES,
  OPERATIONS,
  type Operation,
  RequestFrame,
  type RequestOf,
  type ResultOf,
  WIRE_VERSION,
} from "../wire/protocol.ts";

/** A client that keeps asking without reading is not read from beyond this backlog of answers. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

export interface Bus {
  home: Home;
  store: MailStore;
  registry: Registry;
  clock: Clock;
  log: Log;
}

type Handlers = {
  [Op in Operation]: (request: RequestOf<Op>) => ResultOf<Op> | Promise<ResultOf<Op>>;
};

/** One client's connection to the daemon. */
export class Session {
  readonly #socket: Socket;
  readonly #bus: Bus;
  #member?: Member;

  readonly #handlers: Handlers = {
    hello: () => ({ version: WIRE_VERSION, home: this.#bus.home.path }),
    register: (request) => this.#register(request).peer,
    flow: ({ on }) => {
      this.#registered.feed.setFlow(on);
      return {};
    },
    receipts: async ({ batch }) => {
      await this.#bus.store.record(this.#registered.peer.name, batch, this.#bus.clock.now());
      return {};
    },
    peers: () => ({ peers: this.#bus.registry.others(this.#registered).map(({ peer }) => peer) }),
    send: (request) => send(this.#bus, this.#registered.peer.name, request),
    leave: () => {
      this.leave("deregistered");
      return {};
    },
  };

  constructor(socket: Socket, bus: Bus) {
    this.#socket = socket;
    this.#bus = bus;
    socket.on("error", () => {});
    socket.on("close", () => this.leave("disconnected"));
    socket.on("drain", () => {
      socket.resume();
      this.#member?.feed.pump();
    });
    readLines(socket, {
      maxBytes: MAX_REQUEST_BYTES,
      onLine: (line) => void this.#serve(line),
      onOverflow: () => this.#drop("an oversized frame"),
    });
  }

  leave(reason: LeaveReason): void {
    const member = this.#member;
    if (!member) return;
    this.#member = undefined;
    this.#bus.registry.leave(member, reason);
    this.#bus.log.info({ peer: member.peer.name, reason }, "left");
  }

  close(): void {
    this.#socket.end();
  }

  get #registered(): Member {
    if (!this.#member) throw notRegistered();
    return this.#member;
  }

  #register(request: RequestOf<"register">): Member {
    const { registry, store, log } = this.#bus;
    if (this.#member) {
      registry.update(this.#member, request);
    } else {
      this.#member = registry.join(request, (name) => new Feed(name, this.#socket, store));
      log.info({ peer: this.#member.peer.name }, "registered");
    }
    return this.#member;
  }

  async #serve(line: string): Promise<void> {
    const frame = RequestFrame.safeParse(parseJson(line)).data;
    if (!frame) return this.#drop("a frame that is not a request");
    const { id, op, args } = frame;
    try {
      this.#answer({ id, result: await this.#run(knownOperation(op), args) });
    } catch (error) {
      const report = (err: unknown) => this.#bus.log.error({ err, op }, "a request failed");
      this.#answer({ id, refusal: Refusal.from(error, report) });
    }
  }

  #run<Op extends Operation>(op: Op, args: unknown) {
    return this.#handlers[op](parseArguments(OPERATIONS[op].request, args) as RequestOf<Op>);
  }

  #answer(frame: AnswerFrame): void {
    this.#socket.write(jsonLine(frame));
    if (this.#socket.writableLength > MAX_BACKLOG_BYTES) this.#socket.pause();
  }

  #drop(cause: string): void {
    this.#bus.log.warn({ peer: this.#member?.peer.name, cause }, "dropped a connection");
    this.#socket.destroy();
  }
}

function knownOperation(op: string): Operation {
  if (Object.hasOwn(OPERATIONS, op)) return op as Operation;
  throw new Refusal(
    "version_mismatch",
    "The running daemon is older than this client.",
    "Stop the daemon; clients start a new one by themselves.",
  );
}
