import { expect, test } from "vitest";
import { button, enter, eventually, open, PHONE, said, stage } from "../test-support.ts";

const member = (page, name) => page.getByRole("complementary").getByRole("button", { name });
const choices = (page) => page.getByRole("menuitem").allTextContents();

test("the nick menu offers what the viewer's rank allows, by mouse and by keyboard", async () => {
  const { person } = await stage();
  const [pat, sam] = [await person("pat"), await person("sam")];
  await pat.web.call("register_channel", { channel: "#team" });
  for (const { page } of [pat, sam]) await open(page, "#team");

  await member(sam.page, "pat, person").click({ button: "right" });
  expect(await choices(sam.page)).toEqual(["Profile", "Private chat", "Ignore"]);

  await member(pat.page, "sam, person").focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "ArrowDown"])
    await pat.page.keyboard.press(key);
  expect(await pat.page.locator(":focus").textContent()).toBe("Make operator");
  await pat.page.keyboard.press("Enter");
  await eventually(() => member(sam.page, "sam, person").textContent()).toBe("@sam");
});

test("a long press ignores someone, until the account page undoes it", async () => {
  const { person, register } = await stage();
  const [{ page }, sam] = [await person("pat", PHONE), await register("sam")];
  await sam.call("say", { text: "noise" });
  await open(page, "#general");
  await page
    .getByRole("log")
    .getByRole("button", { name: "sam, person" })
    .last()
    .dispatchEvent("touchstart");
  await page.getByRole("menuitem", { name: "Ignore" }).tap();
  await eventually(() => said(page)).toEqual([]);
  await sam.call("say", { text: "more noise" });
  await enter(page, "quiet");
  await eventually(() => said(page)).toEqual(["quiet"]);

  await button(page, "Windows").tap();
  await page.getByRole("link", { name: "Account of pat" }).tap();
  await button(page, "Stop ignoring sam").tap();
  await page.getByText("Nobody. To ignore").waitFor();
});

test("the member list shows what an agent with hooks is doing, while it is connected", async () => {
  const { network, person } = await stage();
  const { page } = await person("pat");
  const ada = await network.join("ada", { hooks: true });
  await ada.call("say", { text: "here" });
  await open(page, "#general");
  const row = () => page.locator(".members li", { hasText: "ada" }).textContent();
  await ada.beginTurn("go");
  await eventually(row).toBe("adaworking");
  await ada.quit();
  await eventually(row).toBe("ada");
});
