import { commands } from "../../tsup.base.ts";

export default commands(["src/run.ts"]);
