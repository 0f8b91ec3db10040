import * as z from "zod";

// The part of MCP that a server of tools speaks. It is written out here because loading the SDK
// takes longer than all the rest of a start. The tests drive it with the SDK's clients.

/** The newest first. From 2026 on, the protocol has no channels. */
export const PROTOCOL_VERSIONS = [
  "2025-11-25",
  "2025-06-18",
  "2025-03-26",
  "2024-11-05",
  "2024-10-07",
] as const;

export const PARSE_ERROR = -32_700;
export const INVALID_REQUEST = -32_600;
export const METHOD_NOT_FOUND = -32_601;
export const INVALID_PARAMS = -32_602;
export const INTERNAL_ERROR = -32_603;

export const RequestId = z.union([z.string(), z.number()]);
export type RequestId = z.infer<typeof RequestId>;

/** The client's version if we really speak it, and otherwise our newest. */
export function negotiateVersion(requested: unknown): string {
  return PROTOCOL_VERSIONS.find((version) => version === requested) ?? PROTOCOL_VERSIONS[0];
}

export function success(id: RequestId, result: object) {
  return { jsonrpc: "2.0", id, result };
}

export function failure(id: RequestId | null | undefined, code: number, message: string) {
  return { jsonrpc: "2.0", id: id ?? null, error: { code, message } };
}

/** This is how `server/discover` is declined too, which makes newer clients fall back. */
export function unknownMethod(id: RequestId) {
  return failure(id, METHOD_NOT_FOUND, "Method not found");
}
