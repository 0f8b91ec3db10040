import { createRequire } from "node:module";
import {
  AgentircNetwork,
  type AgentircOptions,
  NO_LIMITS,
} from "@partyline/harness/networks/agentirc";
import { launchChromium, type Page, type Screen } from "@partyline/harness/programs/chromium";
import { testSandbox } from "@partyline/harness/testing";
import { expect, onTestFinished } from "vitest";

export const PASSWORD = "correct horse";
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const PATIENCE = { timeout: 20_000, interval: 25 };

/** An open server under a prefix, and a browser. A test fails if a page throws or breaks its policy. */
export async function stage(options: AgentircOptions = {}, sandbox = testSandbox()) {
  const [network, browser] = await Promise.all([
    AgentircNetwork.start(sandbox, { prefix: "/irc", flags: ["-open", ...NO_LIMITS], ...options }),
    launchChromium(sandbox),
  ]);
  const faults: string[] = [];
  onTestFinished(() => expect(faults).toEqual([]));

  async function visit(address = `${network.url}/`, screen: Screen = {}) {
    const page = await browser.newPage(screen);
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(network.url) || faults.push(request.url()),
    );
    await page.goto(address);
    return page;
  }

  async function register(nick: string) {
    const web = network.web();
    expect((await web.post("/api/register", { nick, password: PASSWORD })).status).toBe(201);
    return web;
  }

  async function signIn(nick: string, screen?: Screen) {
    const page = await visit(undefined, screen);
    await fillIn(page, { Nick: nick, Password: PASSWORD }, "Sign in");
    await page.getByText(`Welcome, ${nick}`).waitFor();
    return page;
  }

  /** A person at the page, with the same account over HTTP to set things up with. */
  async function person(nick: string, screen?: Screen) {
    const web = await register(nick);
    const agent = async (name: string) =>
      network.web(JSON.parse((await web.post("/api/tokens", { nick: name })).text).token);
    return { web, agent, page: await signIn(nick, screen) };
  }

  return { sandbox, network, visit, register, signIn, person };
}

export function eventually<Value>(read: () => Value) {
  return expect.poll(read, PATIENCE);
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export async function fillIn(page: Page, fields: Record<string, string>, submit: string) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, submit).click();
}

export function input(page: Page) {
  return page.locator(".composer textarea");
}

/** Types a line, and waits until it has been taken. */
export async function enter(page: Page, text: string) {
  await input(page).fill(text);
  await input(page).press("Enter");
  await page.locator(".sending").waitFor({ state: "detached" });
  await eventually(() => input(page).inputValue()).toBe("");
}

export async function open(page: Page, name: string) {
  await enter(page, name.startsWith("#") ? `/join ${name}` : `/query ${name}`);
  await page.getByRole("log", { name: `Lines of ${name}` }).waitFor();
}

/** The texts in the window, oldest first. */
export function said(page: Page) {
  return page.locator(".line .rich").allTextContents();
}

export async function seriousFindings(page: Page) {
  const { source } = createRequire(import.meta.url)("axe-core");
  const { violations } = await page.evaluate(`${source}; axe.run()`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
