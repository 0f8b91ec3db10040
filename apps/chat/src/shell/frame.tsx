import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { searching } from "../log/search.tsx";
import { isLive } from "../server/session.ts";
import { waitingCount } from "../work/waiting.ts";
import { IconButton } from "./icons.tsx";

/** On a narrow screen, the side that is pulled over the window. */
export const drawer = signal<"windows" | "aside" | undefined>(undefined);

interface Props {
  title: string;
  badge?: string;
  subtitle?: ComponentChildren;
  actions?: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** What every window has. */
export function Frame({ title, badge, subtitle, actions, aside, children }: Props) {
  return (
    <>
      <main>
        <header>
          <IconButton
            icon="menu"
            label="Windows"
            class={`narrow-only${waitingCount.value > 0 ? " flagged" : ""}`}
            onClick={() => (drawer.value = "windows")}
          />
          <h1>{title}</h1>
          {badge && <span class="tag">{badge}</span>}
          <p class="subtitle clipped">{subtitle}</p>
          <IconButton icon="search" label="Search" onClick={() => (searching.value = "")} />
          {actions}
        </header>
        {!isLive.value && (
          <p class="banner warning" role="status">
            <strong>Reconnecting.</strong> What is said meanwhile will show when the server is back.
          </p>
        )}
        {children}
      </main>
      {aside && (
        <aside class={drawer.value === "aside" ? "pulled" : ""} aria-label="Members and claims">
          {aside}
        </aside>
      )}
    </>
  );
}
