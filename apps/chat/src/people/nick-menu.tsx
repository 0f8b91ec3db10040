import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Room } from "../rooms/room.ts";
import { call, wordsOf } from "../server/api.ts";
import { me } from "../server/session.ts";
import { drawer } from "../shell/frame.tsx";
import { go } from "../shell/route.ts";

const [MOD, OP, FOUNDER] = [1, 2, 3];
const MARGIN_PX = 8;

interface Subject {
  nick: string;
  room: Room;
  opener: HTMLElement;
}

export const menuFor = signal<Subject | undefined>(undefined);

export function NickMenu({ subject }: { subject: Subject }) {
  const ref = useRef<HTMLDivElement>(null);
  const items = () => [...(ref.current?.querySelectorAll("button") ?? [])];
  const shut = () => {
    menuFor.value = undefined;
    subject.opener.focus();
  };

  useLayoutEffect(() => {
    const menu = ref.current as HTMLElement;
    const { left, bottom } = subject.opener.getBoundingClientRect();
    menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth - MARGIN_PX)}px`;
    menu.style.top = `${Math.min(bottom, innerHeight - menu.offsetHeight - MARGIN_PX)}px`;
    menu.querySelector("button")?.focus();
    const shutIfOutside = ({ target }: Event) => {
      if (!menu.contains(target as Node)) menuFor.value = undefined;
    };
    addEventListener("pointerdown", shutIfOutside);
    return () => removeEventListener("pointerdown", shutIfOutside);
  }, [subject]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const all = items();
    if (step) all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") shut();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const choose = async (act: () => unknown) => {
    shut();
    drawer.value = undefined;
    try {
      await act();
    } catch (error) {
      subject.room.output.value = wordsOf(error);
    }
  };
  return (
    <div class="menu" role="menu" aria-label={subject.nick} ref={ref} onKeyDown={onKeyDown}>
      {actionsOn(subject).map(([label, act]) => (
        <button key={label} type="button" role="menuitem" onClick={() => choose(act)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** Only what the viewer may do. The server decides in the end. */
function actionsOn({ nick, room }: Subject): [string, () => unknown][] {
  const { rank = 0, founder, nicks = [] } = room.info.value ?? {};
  const prefix = nicks.find((each) => each.nick === nick)?.prefix;
  const isOther = nick !== me.value?.nick;
  const mayWrite = me.value?.role !== "guest";
  const ranks = (needed: number) =>
    isOther && mayWrite && founder !== undefined && nick !== founder && rank >= needed;
  const run = (tool: string) => async () => {
    const { text, posted } = await call(tool, { nick, channel: room.peer ? undefined : room.name });
    if (!posted) room.output.value = text;
  };
  const ignore = async () => {
    await run("ignore")();
    room.lines.value = room.lines.value.filter((line) => line.nick !== nick);
  };
  const transfer = () => confirm(`Make ${nick} the founder of ${room.name}?`) && run("transfer")();

  const all: [boolean, string, () => unknown][] = [
    [true, "Profile", run("profile")],
    [isOther && mayWrite, "Private chat", () => go(`@${nick}`)],
    [isOther, "Ignore", ignore],
    [
      ranks(OP),
      prefix === "@" ? "Remove operator" : "Make operator",
      run(prefix === "@" ? "deop" : "op"),
    ],
    [
      ranks(OP) && prefix !== "@",
      prefix ? "Remove moderator" : "Make moderator",
      run(prefix ? "demod" : "mod"),
    ],
    [ranks(prefix === "@" ? OP : MOD), "Ban", run("ban")],
    [ranks(FOUNDER), "Make founder", transfer],
  ];
  return all.filter(([isAllowed]) => isAllowed).map(([, label, act]) => [label, act]);
}
