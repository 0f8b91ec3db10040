import { type ChannelTag, MAX_SESSION_ID_LENGTH } from "./hook-protocol.ts";

/** With `asyncRewake`, this exit code starts a turn and shows the model the hook's stderr. */
export const WAKE_EXIT_CODE = 2;

/** The Claude Code process that runs a hook. */
export function namedClient(env: NodeJS.ProcessEnv): number | undefined {
  const pid = Number(env.CLAUDE_PID);
  return Number.isInteger(pid) && pid > 0 ? pid : undefined;
}

/** The conversation that a server was started for. Only hooks know of a later one. */
export function sessionAtStart(env: NodeJS.ProcessEnv): string | undefined {
  return env.CLAUDE_CODE_SESSION_ID?.trim().slice(0, MAX_SESSION_ID_LENGTH) || undefined;
}

const CHANNEL_TAG = /<channel((?:\s+\w+="[^"]*")+)\s*>/g;
const ATTRIBUTE = /(\w+)="([^"]*)"/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Only a tag shows that a message is in the prompt. An id in running text may be a mere mention. */
export function channelTags(prompt: string): ChannelTag[] {
  return [...prompt.matchAll(CHANNEL_TAG)].map(([, attributes = ""]) =>
    Object.fromEntries(
      [...attributes.matchAll(ATTRIBUTE)].map(([, key, value = ""]) => [key, unescapeXml(value)]),
    ),
  );
}

function unescapeXml(value: string): string {
  return value.replace(/&(?:#(\d{1,3})|(\w+));/g, (entity, code, name) =>
    code ? String.fromCharCode(Number(code)) : (ENTITIES[name] ?? entity),
  );
}
