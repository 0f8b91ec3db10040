import type { Room } from "../rooms/room.ts";
import { openRooms } from "../rooms/rooms.ts";
import { board, me, signOut } from "../server/session.ts";
import { useAction } from "./form.tsx";
import { drawer } from "./frame.tsx";
import icon from "./icon.svg";
import { IconButton } from "./icons.tsx";
import { canNotify, isNotifying, toggleNotifications } from "./notifications.ts";
import { THEMES, theme } from "./preferences.ts";
import { go, hrefOf, route } from "./route.ts";

export function Sidebar() {
  const [channels, conversations] = ["#", "@"].map((sign) =>
    openRooms.value.filter(({ name }) => name.startsWith(sign)),
  );
  const { asks, prompts, paused } = board.value;
  const join = (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    go(
      String(new FormData(form).get("name"))
        .trim()
        .replace(/^(?![#@])/, "#"),
    );
    form.reset();
  };
  return (
    <nav class={drawer.value === "windows" ? "pulled" : ""} aria-label="Windows">
      <p class="brand">
        <img src={icon} alt="" /> AgentIRC
      </p>
      <div class="windows">
        <ul>
          <Entry target="" label="Server" />
          <Entry
            target="/needs"
            label="Needs you"
            toYou={asks.length + prompts.length + paused.length}
          />
        </ul>
        <h2>Channels</h2>
        <Rooms rooms={channels} />
        <form onSubmit={join}>
          <input
            name="name"
            aria-label="Open a channel or a conversation"
            placeholder="Open #channel or @nick"
            pattern="\s*[#@]?[\w\-]+\s*"
            autocomplete="off"
            autocapitalize="off"
            required
          />
        </form>
        {!!conversations?.length && <h2>Private</h2>}
        <Rooms rooms={conversations} />
      </div>
      <Footer />
    </nav>
  );
}

function Rooms({ rooms = [] }: { rooms?: Room[] }) {
  return (
    <ul>
      {rooms.map(({ name, unread, toYou }) => (
        <Entry key={name} target={name} label={name} unread={unread.value} toYou={toYou.value} />
      ))}
    </ul>
  );
}

function Entry({
  target,
  label,
  unread = 0,
  toYou = 0,
}: {
  target: string;
  label: string;
  unread?: number;
  toYou?: number;
}) {
  const shown = (count: number) => (count > 999 ? "999+" : count);
  return (
    <li>
      <a
        href={hrefOf(target)}
        class={unread + toYou > 0 ? "has-news" : ""}
        aria-current={route.value === target ? "page" : undefined}
        onClick={() => (drawer.value = undefined)}
      >
        <span class="clipped">{label}</span>
        {unread > toYou && (
          <span class="count">
            {shown(unread)}
            <span class="unseen"> unread</span>
          </span>
        )}
        {toYou > 0 && (
          <span class="count to-you">
            {shown(toYou)}
            <span class="unseen"> for you</span>
          </span>
        )}
      </a>
    </li>
  );
}

function Footer() {
  const { run, Problem } = useAction();
  const nextTheme = THEMES[(THEMES.indexOf(theme.value) + 1) % THEMES.length] ?? "auto";
  const notify = async () => {
    if (!(await toggleNotifications()))
      throw new Error("The browser blocks notifications from this site.");
  };
  return (
    <div class="footer">
      {Problem}
      <a href={hrefOf("/account")} class="clipped" aria-label={`Account of ${me.value?.nick}`}>
        {me.value?.nick}
      </a>
      {canNotify && (
        <IconButton
          icon="bell"
          label="Desktop notifications"
          aria-pressed={isNotifying.value}
          onClick={() => run(notify)}
        />
      )}
      <IconButton
        icon="theme"
        label={`Theme: ${theme.value}`}
        onClick={() => (theme.value = nextTheme)}
      />
      <IconButton icon="leave" label="Sign out" onClick={() => run(signOut)} />
    </div>
  );
}
