import {
  LATEST_PROTOCOL_VERSION,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";

/** For a server that answers `initialize` itself: the client's version, if we really speak it. */
export function negotiateVersion(requested: string | undefined, unstated: string): string {
  if (requested === undefined) return unstated;
  return SUPPORTED_PROTOCOL_VERSIONS.includes(requested) ? requested : LATEST_PROTOCOL_VERSION;
}
