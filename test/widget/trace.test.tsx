import { describe, expect, test } from "vitest";
import { page } from "vitest/browser";
import { end, reasoning, step, text } from "../support/events.js";
import { asked, button, frames, parts } from "../support/widget.js";

const twelve = Array.from({ length: 12 }, (_, n) => step(`Step ${n}`, { input: { n } }));
const shown = (name) =>
  expect.poll(() =>
    parts(name)
      .map((element) => element.textContent)
      .join("|"),
  );

test("the thinking line becomes the trace in place, and the answer replaces the draft", async () => {
  const { emit } = await asked();
  await emit({ type: "status", text: "Reading" });
  await shown("status").toContain("Reading");
  const { top, height } = parts("status")[0].getBoundingClientRect();
  await emit({ type: "trace", title: "Analysing" }, reasoning("Hmm"), { type: "draft", text: "Maybe" });
  await shown("draft").toBe("Drafting responseMaybe");
  expect(parts("status")).toEqual([]);
  expect(
    button(/Analysing/)
      .element()
      .getBoundingClientRect(),
  ).toMatchObject({ top, height });
  await emit(
    text("Surely"),
    end({ usage: { durationMs: 14_000, inputTokens: 1000, outputTokens: 200, calls: 1, cost: 0.0124 } }),
  );
  await shown("usage").toBe("14s · 1,200 tokens · 1 call · $0.0124");
  await button(/Analysing/).click();
  await shown("reasoning").toBe("Hmm");
  expect(parts("draft")).toEqual([]);
});

describe("when the answer starts", () => {
  test("the trace folds", async () => {
    const { emit } = await asked();
    await emit(...twelve);
    await expect.poll(() => parts("step").length).toBe(12);
    await emit(text("Done"));
    await expect.element(button(/12 steps/)).toHaveAttribute("aria-expanded", "false");
  });

  test("the trace stays open if the reader opened a step", async () => {
    const { emit } = await asked();
    await emit(...twelve);
    await button(/^Step 3/).click();
    await emit(text("Done"), end());
    await expect.element(button("Copy answer")).toBeVisible();
    await expect.element(page.getByText("Input")).toBeVisible();
  });
});

test("a draft with no answer stays, marked as a draft", async () => {
  const { emit } = await asked({ detail: "status" });
  await emit({ type: "draft", text: "Maybe" }, end());
  await shown("draft").toContain("Draft, not a final answerMaybe");
});

test.each([
  ["status", [0, 0, 0]],
  ["steps", [1, 0, 0]],
  ["thoughts", [1, 1, 0]],
  ["full", [1, 1, 1]],
])("detail %s shows that much", async (detail, counts) => {
  const { emit } = await asked({ detail });
  await emit(reasoning("Hmm"), step("Query", { input: "x" }));
  await shown("trace").toContain("Query");
  const openers = document.querySelectorAll('[data-part="step"] [aria-expanded]');
  expect([parts("step").length, parts("reasoning").length, openers.length]).toEqual(counts);
});

test("a long value is cut with a way to see all, and raw JSON keeps every digit", async () => {
  const { emit } = await asked();
  await emit(step("Query", { input: { id: 7300000000000000123n }, output: `${"row ".repeat(500)}last` }));
  await button(/^Query/).click();
  expect(parts("step")[0].textContent).not.toContain("last");
  await button("Show all").click();
  await button("Raw JSON").click();
  await shown("step").toMatch(/"id": 7300000000000000123.*last/s);
});

test("children stand under their step, and a cycle of parents loses none", async () => {
  const { emit } = await asked();
  await emit(
    step("a", { id: "a" }),
    step("x", { id: "x", parentId: "y" }),
    step("y", { id: "y", parentId: "x" }),
    step("b", { parentId: "a" }),
  );
  await frames();
  await expect.poll(() => parts("step").map((row) => row.textContent[0])).toEqual(["a", "b", "x", "y"]);
});
