import type { AgentState } from "../clients/hook-protocol.ts";
import type { Log } from "../command/log.ts";
import type { Intake } from "../inbox/inbox.ts";
import type { Receipt } from "../inbox/states.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Clock } from "../time/clock.ts";
import type { Refusal } from "../tools/refusal.ts";
import type { Tool } from "../tools/tool.ts";
import type { Standing } from "../work/standing.ts";
import type { PermissionPrompts } from "./permission-prompts.ts";

/** What the host gives a source. */
export interface SourceContext {
  readonly inbox: Intake;
  readonly clock: Clock;
  readonly log: Log;
}

/** What a server package adds to the host: where mail comes from, and the tools that send it. */
export interface Source {
  readonly tools: readonly Tool[];

  /** What others call this agent, once that is known. */
  readonly name?: string;

  /** Runs before the client has spoken. A refusal ends the process. */
  open?(): Promise<void>;

  /** Connects and feeds the inbox until `signal` aborts. Not called before `initialized`. */
  run(signal: AbortSignal): Promise<void>;

  /**
   * Resolves if mail can arrive now, with a warning if only some of it can. Throws, within a few
   * seconds, the refusal that says why none can.
   */
  ready(signal: AbortSignal): Promise<Refusal | undefined>;

  /** Stores a change of state, for the next process under this name. It must not reject. */
  record?(receipt: Receipt, ids: string[]): void | Promise<void>;

  /** The pushes of these messages are in the client's pipe. */
  written?(ids: string[]): void;

  /** The id of the client's conversation, from each hook. It changes on `/clear`. */
  noteSession?(id: string): void;

  /** What hooks show the agent to be doing, at each change. */
  noteState?(state: AgentState): void;

  /** A person has typed a prompt. */
  notePerson?(): void;

  /** For a broker that has claims and questions. */
  readonly work?: {
    readonly workspace: Workspace;
    /** Rejects if the broker cannot be asked. It waits `connectMs` for one that is not connected. */
    standing(signal: AbortSignal, connectMs: number): Promise<Standing>;
  };

  /** Set if the client's permission prompts are to be relayed. */
  readonly prompts?: PermissionPrompts;

  /** Says goodbye to the broker. The process exits without waiting long for it. */
  close(): Promise<void>;
}
