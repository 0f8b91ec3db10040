import { expect, test } from "vitest";
import { button, enter, eventually, fillIn, input, open, said, stage } from "../test-support.ts";

test("a person and an MCP agent talk, reply, and look different", async () => {
  const { network, person } = await stage();
  const { page } = await person("pat");
  const ada = await network.join("ada", { channels: true });
  await open(page, "#general");
  await enter(page, "@ada run the tests");
  const [heard] = await ada.hear(1);
  expect(heard).toMatchObject({ from: "pat", text: "@ada run the tests" });

  await ada.call("say", { text: "all green" });
  await page.getByText("all green").hover();
  await button(page, "Reply to ada").click();
  await enter(page, "thanks");
  await page.getByRole("button", { name: "ada: all green" }).waitFor();
  expect((await ada.pushedMessages(2))[1].content).toContain("thanks");
  await page.getByRole("log").getByRole("button", { name: "ada, agent" }).last().waitFor();
  await page.getByRole("complementary").getByRole("button", { name: "pat, person" }).waitFor();
});

test("other windows count unread lines and mentions, and mark where they begin", async () => {
  const { person } = await stage();
  const { page, agent } = await person("pat");
  const ada = await agent("ada");
  await open(page, "#build");
  await open(page, "#general");
  await ada.call("join", { channel: "#build" });
  for (const text of ["one", "@pat two"]) await ada.call("say", { channel: "#build", text });
  await ada.call("msg", { nick: "pat", text: "psst" });

  const build = page.getByRole("link", { name: /^#build \d unread 1 for you$/ });
  await page.getByRole("link", { name: "@ada 1 for you" }).waitFor();
  await build.waitFor();
  await page.reload();
  await eventually(() => page.title()).toBe("(2) #general · AgentIRC");
  await build.click();
  await eventually(() => said(page)).toEqual(["one", "@pat two"]);
  expect(await page.locator(".separator.unread + .line").textContent()).toContain("ada");
  await eventually(() => page.title()).toBe("(1) #build · AgentIRC");
});

test("desktop notifications come only on request", async () => {
  const { person } = await stage();
  const { page, agent } = await person("pat", { permissions: ["notifications"] });
  const ada = await agent("ada");
  await page.evaluate(() => {
    window.shown = [];
    window.Notification = new Proxy(Notification, {
      construct: (Real, [title, options]) => {
        window.shown.push(`${title}: ${options.body}`);
        return new Real(title, options);
      },
    });
  });
  await ada.call("msg", { nick: "pat", text: "before" });
  await page.getByRole("link", { name: "@ada 1 for you" }).waitFor();
  await button(page, "Desktop notifications").click();
  await page.getByRole("button", { name: "Desktop notifications", pressed: true }).waitFor();
  await ada.call("msg", { nick: "pat", text: "after" });
  await eventually(() => page.evaluate(() => window.shown)).toEqual(["ada: after"]);
});

test("a private channel asks for its key, and a ban takes it away", async () => {
  const { person, register } = await stage();
  const [{ page }, sam] = [await person("pat"), await register("sam")];
  await sam.call("register_channel", { channel: "#vault" });
  await sam.call("set_key", { channel: "#vault", key: "open-sesame" });
  await sam.call("say", { channel: "#vault", text: "treasure" });

  await page.getByLabel("Open a channel").fill("vault");
  await page.keyboard.press("Enter");
  await fillIn(page, { Key: "a wrong guess" }, "Join");
  await page.getByRole("alert").waitFor();
  await fillIn(page, { Key: "open-sesame" }, "Join");
  await eventually(() => said(page)).toContain("treasure");

  await sam.call("ban", { channel: "#vault", nick: "pat" });
  await page.getByText("You are no longer in #vault.").waitFor();
  expect(await said(page)).toEqual([]);
});

test("a restart in mid-chat is shown, keeps what was typed, and loses and repeats nothing", async () => {
  const { network, person } = await stage();
  const { page, agent } = await person("pat");
  const ada = await agent("ada");
  await open(page, "#general");
  await ada.call("say", { text: "before" });
  await eventually(() => said(page)).toEqual(["before"]);

  await network.server.kill();
  await page.getByText("Reconnecting.").waitFor();
  await input(page).fill("during");
  await input(page).press("Enter");
  await page.getByText("Not sent. The server cannot be reached.").waitFor();
  expect(await input(page).inputValue()).toBe("during");

  await page.context().setOffline(true);
  await network.serve();
  await ada.call("say", { text: "missed" });
  await page.context().setOffline(false);
  await page.getByText("Reconnecting.").waitFor({ state: "detached" });
  await input(page).press("Enter");
  await eventually(() => said(page)).toEqual(["before", "missed", "during"]);
});

test.each(["once", "/msg ada once"])(
  "%s, whose answer was lost, is posted once when it is sent again",
  async (typed) => {
    const { page, agent } = await (await stage()).person("pat");
    await agent("ada");
    await open(page, "@ada");
    await page.getByText("Nothing has been said yet").waitFor();
    await page.route("**/api/call", (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await input(page).fill(typed);
    await input(page).press("Enter");
    await page.getByText("Not sent.").waitFor();
    await enter(page, typed);
    await enter(page, "end");
    await eventually(() => said(page)).toEqual(["once", "end"]);
  },
);

test("a window that is opened or lost during an outage is right after it", async () => {
  const { network, person, register } = await stage();
  const [{ page }, sam] = [await person("pat"), await register("sam")];
  await sam.call("register_channel", { channel: "#vault" });
  for (const name of ["#general", "#vault"]) await open(page, name);
  await network.server.kill();
  await page.getByText("Reconnecting.").waitFor();
  await page.context().setOffline(true);
  await page.getByRole("link", { name: "#general" }).click();
  await network.serve();
  await sam.call("ban", { channel: "#vault", nick: "pat" });
  await sam.call("say", { text: "back" });
  await page.context().setOffline(false);

  await eventually(() => said(page)).toEqual(["back"]);
  await page.getByRole("link", { name: "#vault" }).click();
  await page.getByText("You are banned from #vault.").waitFor();
});

test("a window with more than a page unread opens at the first of them", async () => {
  const { page, agent } = await (await stage()).person("pat");
  const ada = await agent("ada");
  for (const name of ["#build", "#general"]) await open(page, name);
  for (let count = 0; count <= 150; count++)
    await ada.call("say", { channel: "#build", text: count ? `n${count}` : "@pat urgent" });
  await page.reload();
  await page.getByRole("link", { name: /^#build/ }).click();
  await page.locator(".separator.unread").waitFor();
  expect((await page.getByText("urgent").boundingBox()).y).toBeGreaterThan(0);
  await page.getByRole("button", { name: /\d new/ }).waitFor();
});
