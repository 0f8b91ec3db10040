import { readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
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
    // A module is strict without saying so.
    return { code: code.replace(/^(#!.*\n)?/, '$1"use strict";') };
  },
};

interface Extras {
  afterwards?(): Promise<void>;
  /** The folders of packages whose code `afterwards` adds. */
  alsoHolds?: string[];
}

/** A bundle holds others' code, whose licences ask to go with it. */
function licensesOf(inputs: string[], more: string[]): string {
  const bundled = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set([...bundled, ...more])].map((folder) => {
    const { name, version, license } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [
      `${name} ${version} (${license})`,
      ...files.map((file) => readFileSync(join(folder, file), "utf8")),
    ].join("\n\n");
  });
  return notices.sort().join(`\n${"-".repeat(80)}\n\n`);
}

/** Bundles commands with core and every dev dependency inside; `dependencies` stay outside. */
export function commands(entry: string[], { afterwards, alsoHolds = [] }: Extras = {}): Options {
  let inputs: string[] = [];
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
    esbuildPlugins: [
      {
        name: "bundled",
        setup(build) {
          build.initialOptions.metafile = true;
          build.onEnd(({ metafile }) => {
            inputs = Object.keys(metafile?.inputs ?? {});
          });
        },
      },
    ],
    async onSuccess() {
      await writeFile("dist/package.json", '{ "type": "commonjs" }\n');
      await writeFile("dist/THIRD-PARTY-LICENSES.txt", licensesOf(inputs, alsoHolds));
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
