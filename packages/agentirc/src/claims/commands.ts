import { isSamePath, normalisePaths, pathsOverlap } from "@partyline/core/claims/paths";
import { markContinuations } from "@partyline/core/policy/continuation";
import { clip } from "@partyline/core/text/format";
import { MINUTE } from "@partyline/core/time/clock";
import { Refusal } from "@partyline/core/tools/refusal";
import { specs } from "@partyline/core/tools/specs/agentirc";
import { MAX_TEXT_LENGTH } from "@partyline/core/tools/specs/agentirc/fields";
import { text } from "@partyline/core/tools/tool";
import type { Caller } from "../access/caller.ts";
import { isAtLeast } from "../access/ranks.ts";
import { command, type Origin } from "../commands/command.ts";
import { clockTime } from "../lines/times.ts";
import { tableOf } from "../lines/views.ts";
import type { Claim } from "./claims.ts";

const MAX_CLAIMS = 500;
const MAX_CLAIMS_OF_A_HOLDER = 100;
const MAX_CONFLICTS_NAMED = 20;

/** Leaves room in a line for the rest of the announcement. */
const PATHS_LENGTH = MAX_TEXT_LENGTH - 700;

const claim = command(specs.claim, {
  who: "writer",
  rate: "write",
  slash: { claim: ["...paths[]"] },
  run: ({ ttl_minutes, channel, ...args }, { chat, caller, write }) =>
    write((post) => {
      const [paths, project, note] = [
        normalisePaths(args.paths),
        args.project || null,
        args.note || null,
      ];
      const now = chat.clock.now();
      const live = chat.claims.live(now);
      checkNoConflict(
        paths,
        live.filter((each) => !isHeldBy(caller, each) && sharesProject(each, project)),
      );
      const own = live.filter((each) => isHeldBy(caller, each));
      const renewed = own.filter(
        (each) => each.project === project && paths.some((path) => isSamePath(path, each.path)),
      );
      checkRoom(own.length, live.length, paths.length - renewed.length);

      const expiresAt = now + ttl_minutes * MINUTE;
      chat.claims.remove(renewed);
      for (const path of paths)
        chat.claims.add({
          reader: caller.reader,
          nick: caller.nick,
          project,
          path,
          note,
          expiresAt,
        });
      const what = `${listed(paths)}${project ? ` in ${project}` : ""} until ${clockTime(expiresAt)}`;
      post({ channel, kind: "action", text: `claims ${what}${note ? `: ${note}` : ""}` });
      return text(`Claimed ${what}. Release them when you are done, or claim again for more time.`);
    }),
});

const release = command(specs.release, {
  who: "writer",
  rate: "write",
  slash: { release: ["...paths[]?"] },
  run: ({ paths: given = [], project, nick, channel }, call) =>
    call.write((post) => {
      const { chat, caller } = call;
      const paths = normalisePaths(given);
      const matching = chat.claims
        .live(chat.clock.now())
        .filter((each) => !project || each.project === project)
        .filter((each) => paths.length === 0 || paths.some((path) => isSamePath(path, each.path)));
      const own = matching.filter((each) => !nick && isHeldBy(caller, each));
      // Another's claim goes only if it is named: by its holder, or by a path that is not our own.
      const isNamed = ({ nick: holder, path }: Claim) =>
        nick
          ? holder === nick
          : paths.length > 0 && !own.some((each) => isSamePath(each.path, path));
      const others = matching.filter((each) => isNamed(each) && mayRelease(call, each));

      const released = [...own, ...others];
      if (released.length === 0) return text("(no claim of yours matches; nothing released)");
      chat.claims.remove(released);
      const what = listed(
        released
          .map((each) =>
            isHeldBy(caller, each) ? each.path : `${each.path} (held by ${each.nick})`,
          )
          .sort(),
      );
      post({ channel, kind: "action", text: `released ${what}` });
      return text(`Released ${what}.`);
    }),
});

const claims = command(specs.claims, {
  who: "anyone",
  rate: "free",
  slash: { claims: [] },
  run(_, { chat }) {
    const rows = chat.claims
      .live(chat.clock.now())
      .map((each) => `${each.path}  ${holdingOf(each)}${each.note ? `  (${each.note})` : ""}`);
    return text(rows.length > 0 ? tableOf("Live claims:", rows) : "No live claims.");
  },
});

export function mayRelease(
  { chat, caller }: Pick<Origin, "chat" | "caller">,
  claim: Claim,
): boolean {
  const isOwnAgent =
    caller.isPerson && (chat.pageTokens.ownerOf(claim.nick) ?? claim.nick) === caller.account;
  return isHeldBy(caller, claim) || isOwnAgent || isAtLeast(chat, caller, "admin");
}

function isHeldBy({ reader, nick }: Caller, claim: Claim): boolean {
  return claim.reader === null ? claim.nick === nick : claim.reader === reader;
}

function sharesProject(claim: Claim, project: string | null): boolean {
  return claim.project === null || project === null || claim.project === project;
}

function checkNoConflict(paths: readonly string[], others: readonly Claim[]): void {
  const conflicts = paths.flatMap((path) =>
    others
      .filter((other) => pathsOverlap(path, other.path))
      .map(
        (other) =>
          `${path} overlaps ${other.path}, ${holdingOf(other)}${other.note ? ` (${other.note})` : ""}`,
      ),
  );
  if (conflicts.length === 0) return;
  const cause = markContinuations(conflicts.slice(0, MAX_CONFLICTS_NAMED).join("; "));
  throw new Refusal(
    "claim_refused",
    `${cause}.`,
    "Nothing was claimed. Work on something else, or ask the holder.",
  );
}

function checkRoom(own: number, all: number, added: number): void {
  if (own + added <= MAX_CLAIMS_OF_A_HOLDER && all + added <= MAX_CLAIMS) return;
  const cause = `A holder has at most ${MAX_CLAIMS_OF_A_HOLDER} claims, and the server ${MAX_CLAIMS}.`;
  throw new Refusal(
    "claim_refused",
    cause,
    "Nothing was claimed. Release some, or claim a folder.",
  );
}

function holdingOf({ nick, project, expiresAt }: Claim): string {
  return `held by ${nick} until ${clockTime(expiresAt)}${project ? ` in ${project}` : ""}`;
}

function listed(paths: readonly string[]): string {
  return clip(paths.join(", "), PATHS_LENGTH);
}

export const claimCommands = [claim, release, claims];
