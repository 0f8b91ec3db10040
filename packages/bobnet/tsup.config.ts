import { commands } from "../../tsup.base.ts";

export default commands(["src/bin/*.ts", "!**/*.test.ts"]);
