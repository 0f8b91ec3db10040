import { parseJson } from "../text/json.ts";
import { type ChannelTag, type HookReport, MAX_SESSION_ID_LENGTH } from "./hook-protocol.ts";

/** With `asyncRewake`, this exit code starts a turn and shows the model the hook's stderr. */
export const WAKE_EXIT_CODE = 2;

export interface HookCall {
  event: string;
  report: HookReport;
}

/** The Claude Code process, which is also the parent of the MCP servers that it starts. */
export function clientPid(env: NodeJS.ProcessEnv): number {
  const pid = Number(env.CLAUDE_PID);
  return Number.isInteger(pid) && pid > 0 ? pid : process.ppid;
}

/** The conversation that a server was started for. Only hooks know of a later one. */
export function sessionAtStart(env: NodeJS.ProcessEnv): string | undefined {
  return env.CLAUDE_CODE_SESSION_ID?.trim().slice(0, MAX_SESSION_ID_LENGTH) || undefined;
}

/** Reads a hook's stdin. Checked by hand: loading zod would double the cost of every tool call. */
export function parseHookCall(stdin: string, at: number): HookCall | undefined {
  const input: Record<string, unknown> = Object(parseJson(stdin));
  const event = String(input.hook_event_name);
  // A subagent gets no pushes, and must not use up a nudge that is meant for the main agent.
  if (input.agent_id) return undefined;
  const common = {
    at,
    session: typeof input.session_id === "string" ? input.session_id : undefined,
  };
  switch (event) {
    case "SessionStart":
    case "Stop":
      return { event, report: { agent: "idle", ...common } };
    case "UserPromptSubmit":
      return {
        event,
        report: { agent: "busy", ...common, tags: channelTags(String(input.prompt)) },
      };
    case "PostToolUse":
      return { event, report: { agent: "busy", ...common, tags: [] } };
    default:
      return undefined;
  }
}

/** The stdout that adds `text` to the running turn. */
export function contextOutput(event: string, text: string): string {
  return JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext: text } });
}

const CHANNEL_TAG = /<channel((?:\s+\w+="[^"]*")+)\s*>/g;
const ATTRIBUTE = /(\w+)="([^"]*)"/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Only a tag shows that a message is in the prompt. An id in running text may be a mere mention. */
function channelTags(prompt: string): ChannelTag[] {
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
