import type { Log } from "@partyline/core/command/log";
import { GroupCommit } from "@partyline/core/storage/group-commit";
import type { Clock } from "@partyline/core/time/clock";
import { Deliveries } from "../delivery/deliveries.ts";
import type { Line } from "../lines/line.ts";
import { type Draft, LineLog } from "../lines/line-log.ts";
import { mentionedNicks } from "../lines/mentions.ts";
import { Positions } from "../talk/positions.ts";
import type { TokensFile } from "../tokens/tokens-file.ts";
import { Arrivals } from "./arrivals.ts";
import { type DataDirectory, openDataDirectory } from "./data-directory.ts";

export type Post = (draft: Omit<Draft, "at" | "replyTo"> & { replyTo?: number | null }) => Line;

/** The server's state, which knows nothing of HTTP or MCP. */
export class Chat {
  readonly tokens: TokensFile;
  readonly clock: Clock;
  readonly log: Log;
  readonly lines: LineLog;
  readonly positions: Positions;
  readonly deliveries: Deliveries;
  readonly arrivals: Arrivals;
  readonly #data: DataDirectory;
  readonly #commits: GroupCommit;

  constructor(directory: string, { tokens, clock, log }: Pick<Chat, "tokens" | "clock" | "log">) {
    this.tokens = tokens;
    this.clock = clock;
    this.log = log;
    this.#data = openDataDirectory(directory);
    const { db } = this.#data;
    this.#commits = new GroupCommit(db);
    this.lines = new LineLog(db);
    this.deliveries = new Deliveries(db, clock);
    this.positions = new Positions(db, this.lines, this.deliveries);
    this.arrivals = new Arrivals(clock);
  }

  /** Runs `work` atomically. Those who wait for the lines it posts hear once they are on disk. */
  async write<Result>(work: (post: Post) => Result): Promise<Result> {
    const topics = new Set<string>();
    const post: Post = (draft) => {
      const line = this.lines.append({ replyTo: null, ...draft, at: this.clock.now() });
      topics.add(line.channel);
      for (const reader of this.#addressees(line)) {
        this.deliveries.add(reader, line);
        topics.add(reader);
      }
      return line;
    };
    const result = await this.#commits.write(() => work(post));
    for (const topic of topics) this.arrivals.announce(topic);
    return result;
  }

  close(): void {
    this.#commits.flush();
    this.#data.close();
  }

  /** An answer is for whoever asked, even if it does not name them. */
  #addressees({ nick, text, replyTo }: Line): string[] {
    const nicks = mentionedNicks(text);
    const answered = replyTo === null ? undefined : this.lines.get(replyTo);
    if (answered) nicks.add(answered.nick);
    nicks.delete(nick);
    return [...nicks].flatMap((each) => this.tokens.readersOf(each));
  }
}
