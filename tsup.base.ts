import { writeFile } from "node:fs/promises";
import { transform } from "esbuild";
import type { Options } from "tsup";

/**
 * Only modules can be split into chunks, but Node starts CommonJS sooner, and a hook starts at every
 * tool call. Less text is parsed sooner too. Names are kept, so that a stack trace can be read.
 */
const asCommonJs: NonNullable<Options["plugins"]>[number] = {
  name: "as-commonjs",
  async renderChunk(module) {
    const { code } = await transform(module, {
      format: "cjs",
      target: "node20",
      supported: { "dynamic-import": false },
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
    });
    return { code };
  },
};

/** Bundles commands with core and every dev dependency inside; `dependencies` stay outside. */
export function commands(entry: string[], afterwards?: () => Promise<void>): Options {
  return {
    entry,
    platform: "node",
    target: "node20",
    clean: true,
    format: "esm",
    define: { "import.meta.dirname": "__dirname" },
    // Each dynamic import becomes a chunk, so a command loads only what its arguments need.
    splitting: true,
    removeNodeProtocol: false,
    plugins: [asCommonJs],
    async onSuccess() {
      await writeFile("dist/package.json", '{ "type": "commonjs" }\n');
      await afterwards?.();
    },
  };
}

/** For the workspace's own scripts, which are not shipped. */
export function scripts(entry: string[]): Options {
  return {
    entry,
    format: "esm",
    platform: "node",
    target: "node20",
    clean: true,
    removeNodeProtocol: false,
    // Bundled CommonJS, such as nats, calls `require` for Node's built-in modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  };
}
