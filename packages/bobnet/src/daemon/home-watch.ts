import { statSync } from "node:fs";
import { pause } from "@partyline/core/time/changes";
import { SECOND } from "@partyline/core/time/clock";
import type { Bus } from "./bus.ts";

const CHECK_HOME_EVERY_MS = SECOND;

/**
 * Stops the daemon if its database or lock is deleted or replaced. It would otherwise go on with
 * files that nobody else can see, while newcomers start a second bus.
 */
export async function watchHome(
  bus: Bus,
  signal: AbortSignal,
  keepAddress: () => void,
): Promise<void> {
  const { home, clock } = bus;
  const identity = () =>
    [home.databasePath, home.lockPath]
      .map((path) => statSync(path, { throwIfNoEntry: false })?.ino)
      .join();
  const ours = identity();
  for (;;) {
    await pause(clock, CHECK_HOME_EVERY_MS, signal);
    if (signal.aborted) return;
    if (identity() === ours) keepAddress();
    else bus.stop("home removed");
  }
}
