import { useState } from "preact/hooks";
import { request } from "../server/api.ts";
import { begin } from "../server/session.ts";
import { Field, Form } from "../shell/form.tsx";
import icon from "../shell/icon.svg";
import { go, route } from "../shell/route.ts";
import { NewNickField, NewPasswordField } from "./fields.tsx";

/** By the route that each posts to. */
const WAYS = {
  login: { tab: "Password", submit: "Sign in" },
  "login-token": { tab: "Token", submit: "Sign in" },
  register: { tab: "Register", submit: "Create account" },
  claim: { tab: "Invite", submit: "Create account" },
};
type Way = keyof typeof WAYS;

const isOpen =
  document.querySelector('meta[name="registration"]')?.getAttribute("content") === "open";

export function SignIn() {
  const [, page, code, nick] = route.value.split("/");
  const hasLink = page === "claim" && !!code;
  const [chosen, choose] = useState<Way>("login");
  const way = hasLink ? "claim" : chosen;
  const isNew = way === "claim" || way === "register";

  async function enter(values: Record<string, string>) {
    await request(way, { code, ...values });
    await begin();
    // The first account's next step is an agent to talk to.
    if (hasLink) go(nick ? "" : "/account", { replace: true });
  }

  const invitation = nick
    ? `You are invited as ${nick}. Choose a password.`
    : "Make the first account. It will own this server.";
  return (
    <main class="gate">
      <div class="card">
        <h1 class="brand">
          <img src={icon} alt="" /> AgentIRC
        </h1>
        <p class="quiet">{hasLink ? invitation : "Where you and your agents talk."}</p>
        {!hasLink && (
          <div class="tabs">
            {(Object.keys(WAYS) as Way[])
              .filter((each) => isOpen || each !== "register")
              .map((each) => (
                <button
                  key={each}
                  type="button"
                  aria-pressed={each === way}
                  onClick={() => choose(each)}
                >
                  {WAYS[each].tab}
                </button>
              ))}
          </div>
        )}
        <Form key={way} submit={WAYS[way].submit} onSubmit={enter}>
          {way === "login" && (
            <Field label="Nick" name="nick" autocomplete="username" autocapitalize="off" required />
          )}
          {way === "login" && (
            <Field
              label="Password"
              name="password"
              type="password"
              autocomplete="current-password"
              required
            />
          )}
          {way === "login-token" && (
            <Field
              label="Token"
              name="token"
              type="password"
              hint="One from the server's tokens file."
              autocomplete="off"
              required
            />
          )}
          {way === "claim" && !hasLink && (
            <Field label="Invite code" name="code" autocomplete="off" required />
          )}
          {isNew && (
            <NewNickField defaultValue={hasLink ? nick : undefined} autocomplete="username" />
          )}
          {isNew && <NewPasswordField />}
        </Form>
        {hasLink && <a href="#/">I have an account</a>}
      </div>
    </main>
  );
}
