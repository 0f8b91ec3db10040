import { type Happening, only } from "./record.ts";

/** Each broken promise, in words. It shares no code with the servers. */
export function check(record: readonly Happening[]): string[] {
  return [lost, outOfOrder, pushedTwice, changedIds, heldAtOnce].flatMap((rule) => rule(record));
}

export function lost(record: readonly Happening[]): string[] {
  const shown = only(record, "received").filter(({ way }) => way !== "dropped push");
  const arrived = new Set(shown.map(({ agent, text }) => `${agent} ${text}`));
  return only(record, "acknowledged")
    .filter(({ to, text }) => !arrived.has(`${to} ${text}`))
    .map(({ text }) => `lost: ${text}`);
}

/** Within one life, by each way. A send whose outcome was unknown has no place in the order. */
function outOfOrder(record: readonly Happening[]): string[] {
  const sent = new Map(
    only(record, "acknowledged").map(({ agent, text }, place) => [text, { agent, place }]),
  );
  const newest = new Map<string, number>();
  return only(record, "received").flatMap(({ agent, life, way, text }) => {
    const send = sent.get(text);
    if (!send) return [];
    const line = `${send.agent} ${agent} ${life} ${way}`;
    if (send.place < (newest.get(line) ?? 0)) return `out of order by ${way}: ${text}`;
    newest.set(line, send.place);
    return [];
  });
}

function pushedTwice(record: readonly Happening[]): string[] {
  const pushed = new Set<string>();
  return only(record, "received").flatMap(({ agent, life, way, text }) => {
    if (way === "inbox") return [];
    const push = `${agent} ${life} ${text}`;
    if (pushed.has(push)) return `pushed twice: ${text}`;
    pushed.add(push);
    return [];
  });
}

/** This also finds a send that was stored twice. */
function changedIds(record: readonly Happening[]): string[] {
  const ids = new Map<string, string>();
  return only(record, "received").flatMap(({ id, text }) => {
    const first = ids.get(text) ?? id;
    ids.set(text, first);
    return first === id ? [] : `two ids: ${text} came as ${first} and ${id}`;
  });
}

function heldAtOnce(record: readonly Happening[]): string[] {
  const held = new Map<string, string>();
  const overlap = (a: string, b: string) =>
    `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
  return record.flatMap((each) => {
    if (each.kind === "releasing") held.delete(each.agent);
    if (each.kind !== "granted") return [];
    held.set(each.agent, each.path);
    return [...held]
      .filter(([agent, path]) => agent !== each.agent && overlap(path, each.path))
      .map(
        ([agent, path]) => `held at once: ${path} by ${agent}, and ${each.path} by ${each.agent}`,
      );
  });
}
