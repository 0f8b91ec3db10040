import { commands } from "../../tsup.base.ts";

export default commands(["src/bin/nats-channel-mcp.ts"]);
