import { expect, test } from "vitest";
import { playground } from "./harness.js";

const open = playground();

const QUESTION = "What can you do?";
const FIRST_WORDS = "I am a mock agent";
const LAST_WORDS = "List my tickets";

const posts = (requests) => requests.filter((request) => request.url().endsWith("/api/agent"));

test("a cut stream resumes by itself, with nothing doubled", async () => {
  const { ask, answer, requests } = await open({ fault: "cut" });
  await ask(QUESTION);
  const text = await (await answer()).textContent();
  expect([FIRST_WORDS, LAST_WORDS].map((words) => text.split(words).length - 1)).toEqual([1, 1]);
  expect(requests.flatMap((request) => request.headers()["last-event-id"] ?? [])).toEqual(["12"]);
  expect(posts(requests)).toHaveLength(1);
});

test.each([
  ["lost", "The connection was lost"],
  ["stall", "The server went silent"],
])("a stream with the fault %s keeps its words, and Retry takes up the same run", async (fault, cause) => {
  const { page, ask, answer, part, button, requests } = await open({ fault, panel: "backend" });
  await ask(QUESTION);
  const broken = await (await answer("disconnected")).textContent();
  expect(broken).toContain(FIRST_WORDS);
  expect(broken).toContain(cause);

  await page.getByLabel("Fault").selectOption("none");
  await button("Retry", part("error")).click();
  expect(await (await answer()).textContent()).toContain(LAST_WORDS);
  expect(posts(requests)).toHaveLength(1);
});

test("each failure names its cause, and Retry answers once the fault is gone", async () => {
  const { page, ask, answer, part, button } = await open({ panel: "backend" });
  const causes = {
    unauthorized: /not signed in.*401/,
    limited: /Too many requests.*429/,
    error: /could not be started/,
    html: /502/,
    crash: /The model is overloaded/,
  };
  for (const [fault, cause] of Object.entries(causes)) {
    await page.getByLabel("Fault").selectOption(fault);
    await ask("Revenue in Q3");
    await part("message").last().filter({ hasText: cause }).waitFor();
    expect(await (await answer("failed")).textContent()).not.toMatch(/<h1>|\.ts:\d/);
  }
  expect(await (await answer("failed")).textContent()).toContain("Looking up revenue");

  await page.getByLabel("Fault").selectOption("none");
  await button("Retry", part("error").last()).click();
  expect(await (await answer()).textContent()).toContain("Revenue for Q3 2025 came to");
});
