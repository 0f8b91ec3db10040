import { homedir } from "node:os";
import { isAbsolute } from "node:path";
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

/** The tools whose edits a `PreToolUse` hook can refuse, as its matcher. */
export const EDIT_TOOLS = "Edit|Write|MultiEdit|NotebookEdit";

/** The file that an edit tool is about to change. Its links and `..` are left for the server. */
export function editedFile(input: Record<string, unknown>): string | undefined {
  const { file_path, notebook_path } = Object(input.tool_input);
  const file = file_path ?? notebook_path;
  if (typeof file !== "string" || !EDIT_TOOLS.split("|").includes(String(input.tool_name)))
    return undefined;
  if (file.startsWith("~/")) return homedir() + file.slice(1);
  const folder = typeof input.cwd === "string" ? input.cwd : process.cwd();
  return isAbsolute(file) ? file : `${folder}/${file}`;
}

export function refuseEdit(permissionDecisionReason: string): object {
  const decision = { permissionDecision: "deny", permissionDecisionReason };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } };
}
