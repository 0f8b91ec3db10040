import { cp } from "node:fs/promises";
import { commands } from "../../tsup.base.ts";

const PAGE = "node_modules/@partyline/chat";

export default commands(["src/bin/agentirc.ts"], {
  afterwards: () => cp(`${PAGE}/dist`, "dist/page", { recursive: true }),
  alsoHolds: ["preact", "@preact/signals"].map((name) => `${PAGE}/node_modules/${name}`),
});
