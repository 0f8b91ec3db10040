import { scripts } from "../../tsup.base.ts";

export default scripts(["src/bin/ensure-programs.ts"]);
