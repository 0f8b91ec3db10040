import { gzipSync } from "node:zlib";
import { AgentircNetwork } from "@partyline/harness/networks/agentirc";
import { testSandbox } from "@partyline/harness/testing";
import { expect, test } from "vitest";
import { eventually, input, open, PHONE, seriousFindings, stage } from "../test-support.ts";

test("the page has a strict policy, no inline script, and at most 80 KB of gzipped script", async () => {
  const web = (await AgentircNetwork.start(testSandbox())).web();
  const { text, headers } = await web.get("/");
  expect(headers.get("Content-Security-Policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(headers.get("Content-Security-Policy")).not.toContain("unsafe");
  const scripts = [...text.matchAll(/<script[^>]*?(?: src="\.([^"]+)")?>/g)].map(
    ([, path]) => path,
  );
  expect(scripts).toEqual([expect.stringMatching(/^\/assets\//)]);
  const script = await web.get(scripts[0]);
  expect(script.status).toBe(200);
  expect(gzipSync(script.text).length).toBeLessThanOrEqual(80_000);
});

test.each([
  ["desktop", "light"],
  ["desktop", "dark"],
  ["phone", "light"],
  ["phone", "dark"],
])(
  "on a %s in %s, no page has a serious axe finding or scrolls sideways",
  async (device, colorScheme) => {
    const screen = { ...(device === "phone" && PHONE), colorScheme };
    const { network, visit, person } = await stage();
    const { page, agent } = await person("pat", screen);
    const ada = await agent("ada");
    await ada.call("say", {
      text: `@pat see \`a.ts\` at https://example.com/${"long".repeat(40)}`,
    });
    await ada.call("claim", { paths: ["src/a.ts"] });
    await ada.call("ask", { question: "Deploy?" });
    const check = async (each, text) => {
      await each.getByText(text).first().waitFor();
      expect(await seriousFindings(each)).toEqual([]);
      const isTooWide = (part) => part.scrollWidth > part.clientWidth;
      for (const part of await each.locator("html, .page, .log").all())
        expect(await part.evaluate(isTooWide)).toBe(false);
    };

    await check(await visit(undefined, screen), "Where you and your agents talk.");
    for (const [fragment, text] of [
      ["", "Busiest channels"],
      ["general", "Deploy?"],
      ["/needs", "Live claims"],
      ["/account", "Save profile"],
    ]) {
      await page.goto(`${network.url}/#${fragment}`);
      await check(page, text);
    }
  },
);

test("the keyboard moves between windows, and each keeps its draft", async () => {
  const { person } = await stage();
  const { page, agent } = await person("pat");
  for (const name of ["#a", "#b"]) await open(page, name);
  await input(page).fill("half a thought");
  await page.keyboard.press("Alt+ArrowUp");
  await eventually(() => page.title()).toBe("#a · AgentIRC");
  await (await agent("ada")).call("say", { channel: "#b", text: "@pat look" });
  await page.getByRole("link", { name: /#b.* for you/ }).waitFor();
  await page.keyboard.press("Alt+a");
  await page.getByText("look").waitFor();
  await eventually(() => page.locator(":focus").inputValue()).toBe("half a thought");
});
