import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Sandbox } from "../processes/sandbox.ts";
import { ToolCaller } from "./tool-caller.ts";

/** An agent that reaches a server over Streamable HTTP, with no process of ours beside it. */
export async function connectOverHttp(
  sandbox: Sandbox,
  url: string,
  token: string,
): Promise<ToolCaller> {
  const agent = new ToolCaller();
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await agent.mcp.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  sandbox.onClose(() => agent.mcp.close());
  return agent;
}
