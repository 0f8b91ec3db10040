import { commands } from "../../tsup.base.ts";

export default commands(["src/bin/bobnet-mcp.ts", "src/bin/bobnet-mcp-daemon.ts"]);
