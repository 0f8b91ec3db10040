import type { Socket } from "node:net";
import type { Log } from "@partyline/core/command/log";
import { PrivateListener } from "@partyline/core/ipc/private-listener";
import { takeLock } from "@partyline/core/storage/open-database";
import { Changes } from "@partyline/core/time/changes";
import type { Clock } from "@partyline/core/time/clock";
import Database from "better-sqlite3";
import type { Home } from "../home/home.ts";
import { MailStore } from "../mail/store.ts";
import { Registry } from "../peers/registry.ts";
import { type Bus, Session } from "./session.ts";

const MAX_CONNECTIONS = 4096;

export interface DaemonOptions {
  home: Home;
  /** Tried in order. */
  socketPaths: readonly string[];
  clock: Clock;
  log: Log;
}

/** The one process that owns a home's mail and serves its clients. */
export class Daemon {
  readonly #bus: Bus;
  readonly #lock: { release(): void };
  readonly #listener: PrivateListener;
  readonly #sessions = new Set<Session>();
  readonly #sessionsChanged: Changes;

  /** Returns undefined if this home has a daemon already. */
  static async start({
    home,
    socketPaths,
    clock,
    log,
  }: DaemonOptions): Promise<Daemon | undefined> {
    const lock = takeLock(Database, home.lockPath);
    if (!lock) return undefined;
    const store = new MailStore(home.databasePath);
    const daemon = new Daemon(
      { home, store, registry: new Registry(store, clock), clock, log },
      lock,
      socketPaths,
    );
    await daemon.#listener.open();
    return daemon;
  }

  private constructor(bus: Bus, lock: { release(): void }, socketPaths: readonly string[]) {
    this.#bus = bus;
    this.#lock = lock;
    this.#sessionsChanged = new Changes(bus.clock);
    this.#listener = new PrivateListener({
      ...bus,
      maxConnections: MAX_CONNECTIONS,
      paths: () => socketPaths,
      accept: (socket) => this.#accept(socket),
      listening(socket) {
        bus.home.writeAddress({ socket, pid: process.pid });
        bus.log.info({ socket, home: bus.home.path }, "listening");
      },
    });
  }

  /** Resolves once there has been no connection for `ms`. */
  async idleFor(ms: number, signal: AbortSignal): Promise<void> {
    const changes = this.#sessionsChanged;
    const inUse = () => this.#sessions.size > 0;
    do await changes.until(() => !inUse(), { signal });
    while (await changes.until(inUse, { signal, timeoutMs: ms }));
  }

  /** Clients are told nothing: they start another daemon and carry on under their names. */
  stop(): void {
    this.#bus.home.removeAddress();
    this.#listener.close();
    for (const session of this.#sessions) session.close();
    this.#bus.store.close();
    this.#lock.release();
  }

  #accept(socket: Socket): void {
    const session = new Session(socket, this.#bus);
    this.#sessions.add(session);
    this.#sessionsChanged.announce();
    socket.on("close", () => {
      this.#sessions.delete(session);
      this.#sessionsChanged.announce();
    });
  }
}
