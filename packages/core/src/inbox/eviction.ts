import { DAY } from "../time/clock.ts";
import type { Entry } from "./mail.ts";

const UNCONFIRMED_AFTER_MS = 7 * DAY;

/** Who makes room in a full inbox, in order: what the agent may have read, then the least urgent. */
const GIVES_WAY: readonly ((entry: Entry) => boolean)[] = [
  (entry) => entry.offered,
  (entry) => !entry.wakes,
  (entry) => !entry.isNotice,
  () => true,
];

/** The entries that must go to free `bytes`. Within each kind, the oldest go first. */
export function entriesToEvict(entries: Iterable<Entry>, bytes: number): Entry[] {
  const chosen = new Set<Entry>();
  let freed = 0;
  for (const givesWay of GIVES_WAY) {
    for (const entry of entries) {
      if (freed >= bytes) break;
      if (entry.claimed || chosen.has(entry) || !givesWay(entry)) continue;
      chosen.add(entry);
      freed += entry.bytes;
    }
  }
  return [...chosen];
}

/** Offered long ago and never confirmed. Mail that was never offered does not age. */
export function hasAgedOut({ mail, arrivedAt, offered, claimed }: Entry, now: number): boolean {
  return offered && !claimed && now - (mail.storedAt ?? arrivedAt) > UNCONFIRMED_AFTER_MS;
}
