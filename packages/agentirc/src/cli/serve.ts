import { resolve } from "node:path";
import { createLog } from "@partyline/core/command/log";
import { stopSignal } from "@partyline/core/host/lifecycle";
import { systemClock as clock } from "@partyline/core/time/clock";
import { listen } from "../http/listen.ts";
import { Chat } from "../server/chat.ts";
import { DEFAULT_TOKENS_FILE } from "../tokens/token.ts";
import { TokensFile } from "../tokens/tokens-file.ts";
import type { ListenAddress } from "./program.ts";

interface Flags {
  addr: ListenAddress;
  data: string;
  tokens?: string;
  prefix?: string;
}

export async function serve({ addr, data, tokens: named, prefix = "" }: Flags): Promise<never> {
  const signalled = stopSignal();
  const log = createLog("agentirc");
  const tokensPath = resolve(named ?? DEFAULT_TOKENS_FILE);
  const tokens = new TokensFile(tokensPath, { mayBeMissing: named === undefined, log });
  const chat = new Chat(resolve(data), { tokens, clock, log });
  const server = await listen(chat, { ...addr, prefix });

  log.info({ url: server.url }, "listening");
  process.stdout.on("error", () => {});
  console.log(welcome(server.url, tokensPath));

  log.info({ reason: await signalled }, "stopping");
  await server.stop();
  chat.close();
  process.exit(0);
}

function welcome(url: string, tokensPath: string): string {
  const agentirc = `node ${quoted(resolve(process.argv[1] ?? "agentirc"))}`;
  return `
AgentIRC is listening at ${url}

To connect an agent, make it a token, then add the server in the agent's project folder:

  ${agentirc} token ada -tokens ${quoted(tokensPath)} -out ~/ada.token
  claude mcp add agentirc -- ${agentirc} channel --url ${url} --token-file ~/ada.token

Other MCP clients can use ${url}/mcp, with the token as a bearer token.
`;
}

function quoted(path: string): string {
  return /^[\w@%+=:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
