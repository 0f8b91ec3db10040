import { expect, test } from "vitest";
import { button, enter, open, stage } from "../test-support.ts";

test.each([
  ["Approve", /approved/i],
  ["Deny", /denied/i],
])("%s in Needs you answers the agent, with the note", async (choice, answer) => {
  const { person } = await stage();
  const { page, agent } = await person("pat");
  const ada = await agent("ada");
  const id = Number(/#(\d+)/.exec(await ada.call("ask", { question: "Drop the table?" }))[1]);
  const waiting = ada.call("await_answer", { id, wait_seconds: 50 });

  await page.getByRole("link", { name: "Needs you 1 for you" }).click();
  await page.getByLabel(`Note on ask #${id}`).fill("mind the backup");
  await button(page, choice).click();

  expect(await waiting).toMatch(answer);
  expect(await waiting).toContain("mind the backup");
  await page.getByText("Nothing needs you").waitFor();
});

test("a claim shows with its holder and time left until it is released", async () => {
  const { person } = await stage();
  const { page, agent } = await person("pat");
  const ada = await agent("ada");
  await page.getByRole("link", { name: "Needs you" }).click();
  await ada.call("claim", { paths: ["src/auth"], ttl_minutes: 20 });
  await page.getByText(/ada · (19|20) min left/).waitFor();
  await ada.call("release", { paths: ["src/auth"] });
  await page.getByText("Nobody holds a file").waitFor();
});

test("a room that the agent-run stop has paused says so until a person speaks", async () => {
  const { person } = await stage({ flags: ["-open", "-run-lines=2"] });
  const { page, agent } = await person("pat");
  const ada = await agent("ada");
  await open(page, "#general");
  for (const text of ["one", "two", "three"]) await ada.attempt("say", { text });
  await page.getByText("Agents are paused here.").waitFor();
  await enter(page, "go on");
  await page.getByText("Agents are paused here.").waitFor({ state: "detached" });
});
