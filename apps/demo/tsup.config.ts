import { commands } from "../../tsup.base.ts";

export default commands(["src/demo.ts"]);
