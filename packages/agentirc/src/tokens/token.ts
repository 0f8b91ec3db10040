import { createHash, randomBytes } from "node:crypto";

export const DEFAULT_TOKENS_FILE = "tokens.txt";

export const ROLES = ["owner", "agent", "guest"] as const;
export type Role = (typeof ROLES)[number];

/** Who is calling, as the credential says. Nothing in a request can change it. */
export interface Caller {
  readonly nick: string;
  readonly role: Role;
  /** The token's hash. Read positions and mail belong to it, so one nick's tokens share neither. */
  readonly reader: string;
}

export const NICK_RULE = "A nick is 1 to 16 of a-z, 0-9, '_' and '-', and starts with a letter.";

export function isNick(text: string): boolean {
  return /^[a-z][a-z0-9_-]{0,15}$/.test(text);
}

export function newToken(): string {
  return `airc_${randomBytes(32).toString("base64url")}`;
}

export function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
