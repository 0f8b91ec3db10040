import { cp } from "node:fs/promises";
import { commands } from "../../tsup.base.ts";

export default commands(["src/bin/agentirc.ts"], () =>
  cp("node_modules/@partyline/chat/dist", "dist/page", { recursive: true }),
);
