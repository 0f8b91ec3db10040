import { parseJson } from "../text/json.ts";
import { channelTags, editedFile } from "./claude-code.ts";
import type { HookReport, Moment } from "./hook-protocol.ts";
import { isOurWake } from "./hook-words.ts";

export const CLIENTS = ["claude", "codex", "gemini", "cursor"] as const;
export type Client = (typeof CLIENTS)[number];

/** How one client's hooks name the moments of a turn, and how they are answered. */
interface Dialect {
  events: Readonly<Record<string, Moment>>;
  /** The stdout that adds `text` to the conversation. */
  add(event: string, text: string): object;
  /** The stdout that keeps a turn from ending, in a client that cannot be woken afterwards. */
  goOn?(text: string): object;
}

const add = (hookEventName: string, additionalContext: string) => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

export const DIALECTS: Record<Client, Dialect> = {
  claude: {
    events: {
      SessionStart: "idle",
      UserPromptSubmit: "busy",
      PreToolUse: "editing",
      PostToolUse: "busy",
      PermissionRequest: "blocked",
      Stop: "idle",
    },
    add,
  },
  codex: {
    events: {
      SessionStart: "starting",
      UserPromptSubmit: "busy",
      PostToolUse: "busy",
      PermissionRequest: "blocked",
      Stop: "stopping",
    },
    add,
    goOn: (reason) => ({ decision: "block", reason }),
  },
  gemini: {
    events: {
      SessionStart: "starting",
      BeforeAgent: "busy",
      AfterTool: "busy",
      AfterAgent: "stopping",
    },
    add,
    goOn: (reason) => ({ decision: "deny", reason }),
  },
  cursor: {
    events: { sessionStart: "starting", postToolUse: "busy", stop: "stopping" },
    add: (_, text) => ({ additional_context: text }),
    goOn: (text) => ({ followup_message: text }),
  },
};

export interface HookCall {
  event: string;
  report: HookReport;
}

/** Reads a hook's stdin. Checked by hand: loading zod would double the cost of every tool call. */
export function parseHookCall(client: Client, stdin: string, at: number): HookCall | undefined {
  const input: Record<string, unknown> = Object(parseJson(stdin));
  const event = String(input.hook_event_name);
  const { events } = DIALECTS[client];
  const agent = Object.hasOwn(events, event) ? events[event] : undefined;
  if (agent === "editing") {
    const file = editedFile(input);
    // A subagent's edit says nothing of where the main agent is.
    const report = { agent, at: input.agent_id ? 0 : at, tags: [] };
    return file ? { event, report: { ...report, files: [file] } } : undefined;
  }
  // A subagent gets no pushes, and must not use up a nudge that is meant for the main agent.
  if (!agent || input.agent_id) return undefined;
  const session = typeof input.session_id === "string" ? input.session_id : undefined;
  const tags = event === "UserPromptSubmit" ? channelTags(String(input.prompt)) : [];
  const folder = client === "codex" ? process.cwd() : undefined;
  const [cause, guardsEdits] = [causeOf(event, agent, input), client === "claude"];
  return { event, report: { agent, at, session, tags, folder, cause, guardsEdits } };
}

function causeOf(
  event: string,
  moment: Moment,
  { prompt }: Record<string, unknown>,
): HookReport["cause"] {
  if (moment === "stopping" || event === "Stop") return "turn ended";
  // A client wraps in a tag whatever it submits by itself: a push, a wake, a finished task.
  const isTyped = typeof prompt === "string" && !/^\s*<[a-z]/.test(prompt) && !isOurWake(prompt);
  return isTyped ? "person" : undefined;
}
