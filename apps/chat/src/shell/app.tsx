import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { AccountView } from "../account/account-view.tsx";
import { SignIn } from "../account/sign-in.tsx";
import { Search, searching } from "../log/search.tsx";
import { menuFor, NickMenu } from "../people/nick-menu.tsx";
import { RoomView } from "../rooms/room-view.tsx";
import { roomNamed } from "../rooms/rooms.ts";
import { ServerView } from "../rooms/server-view.tsx";
import { isLive, me } from "../server/session.ts";
import { NeedsView } from "../work/needs-view.tsx";
import { waitingCount } from "../work/waiting.ts";
import { drawer } from "./frame.tsx";
import { isRoomName, route } from "./route.ts";
import { onShortcut } from "./shortcuts.ts";
import { Sidebar } from "./sidebar.tsx";

export function App() {
  if (me.value === null || route.value.startsWith("/claim")) return <SignIn />;
  if (me.value) return <Chat />;
  return (
    <main class="gate">
      {!isLive.value && <p role="status">The server cannot be reached. Trying again.</p>}
    </main>
  );
}

function Chat() {
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  useSignalEffect(() => {
    const waiting = waitingCount.value;
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${isRoomName(route.value) ? `${route.value} · ` : ""}AgentIRC`;
  });
  const [target, pulled] = [route.value, drawer.value];
  useEffect(() => {
    if (target !== undefined) drawer.value = undefined;
  }, [target]);
  useEffect(() => {
    if (pulled) document.querySelector<HTMLElement>(".pulled :is(a, button)")?.focus();
  }, [pulled]);

  return (
    <div class="chat">
      <Sidebar />
      <Window key={target} target={target} />
      {pulled && (
        <button
          type="button"
          class="scrim narrow-only"
          aria-label="Close the panel"
          onClick={() => (drawer.value = undefined)}
        />
      )}
      {searching.value !== undefined && <Search />}
      {menuFor.value && <NickMenu subject={menuFor.value} />}
    </div>
  );
}

function Window({ target }: { target: string }) {
  if (isRoomName(target)) return <RoomView room={roomNamed(target)} />;
  if (target === "/account") return <AccountView />;
  return target === "/needs" ? <NeedsView /> : <ServerView />;
}
