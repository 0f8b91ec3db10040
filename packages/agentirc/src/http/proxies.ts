import { BlockList, isIP } from "node:net";
import type { Context } from "hono";
import type { Env } from "./services.ts";

export const LOOPBACK = "127.0.0.0/8,::1";

/** The peers whose forwarded headers are believed. */
export class TrustedProxies {
  readonly #list = new BlockList();

  /** Addresses and subnets with commas, or `none`. Throws if one is malformed. */
  constructor(list: string) {
    for (const entry of list === "none" ? [] : list.split(",")) {
      const [address = "", bits] = entry.trim().split("/");
      if (bits === undefined) this.#list.addAddress(address, familyOf(address));
      else this.#list.addSubnet(address, Number(bits || Number.NaN), familyOf(address));
    }
  }

  /** What rate limits count by. One IPv6 customer has a whole /64. */
  addressOf(c: Context<Env>): string {
    const claimed = this.#header(c, "X-Real-IP")?.trim() ?? "";
    const address = (isIP(claimed) ? claimed : peerOf(c)).replace(/^::ffff:(?=\d+\.)/i, "");
    if (isIP(address) !== 6) return address;
    const [head = [], tail = []] = address
      .split("::")
      .map((half) => half.split(":").filter(Boolean));
    const groups = [
      ...head,
      ...Array(Math.max(8 - head.length - tail.length, 0)).fill("0"),
      ...tail,
    ];
    return groups
      .slice(0, 4)
      .map((group) => Number.parseInt(group, 16).toString(16))
      .join(":");
  }

  isHttps(c: Context<Env>): boolean {
    return this.#header(c, "X-Forwarded-Proto") === "https";
  }

  #header(c: Context<Env>, name: string): string | undefined {
    const peer = peerOf(c);
    return isIP(peer) && this.#list.check(peer, familyOf(peer)) ? c.req.header(name) : undefined;
  }
}

function peerOf(c: Context<Env>): string {
  return c.env.incoming.socket.remoteAddress ?? "";
}

function familyOf(address: string) {
  return address.includes(":") ? "ipv6" : "ipv4";
}
