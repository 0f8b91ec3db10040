import type { Options } from "tsup";

/** Bundles commands with core and every dev dependency inside; `dependencies` stay outside. */
export function commands(entry: string[]): Options {
  return {
    entry,
    format: "esm",
    platform: "node",
    target: "node20",
    clean: true,
    // Each dynamic import becomes a chunk, so a command loads only what its arguments need.
    splitting: true,
    removeNodeProtocol: false,
    // Bundled CommonJS (nats, pino, commander) calls `require` for Node's built-in modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  };
}
