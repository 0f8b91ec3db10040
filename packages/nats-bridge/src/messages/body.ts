import { isUtf8 } from "node:buffer";

export const DEFAULT_MAX_BYTES = 64 * 1024;

export interface Body {
  text: string;
  encoding?: "base64";
  truncated?: true;
  /** The whole payload's bytes, when it was cut. */
  size?: number;
}

/** A payload as text of at most `maxBytes`: itself if it is UTF-8, and otherwise base64. */
export function bodyOf(payload: Buffer, maxBytes: number): Body {
  const isText = isUtf8(payload) && !payload.includes(0);
  const end = isText ? characterStart(payload, maxBytes) : Math.floor(maxBytes / 4) * 3;
  const encoding = isText ? undefined : "base64";
  const text = payload.toString(encoding, 0, end);
  if (end >= payload.length) return { text, encoding };
  return { text, encoding, truncated: true, size: payload.length };
}

function characterStart(utf8: Buffer, index: number): number {
  const continuesCharacter = ((utf8[index] ?? 0) & 0xc0) === 0x80;
  return continuesCharacter ? characterStart(utf8, index - 1) : index;
}
