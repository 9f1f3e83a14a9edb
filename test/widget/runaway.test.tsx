import { expect, test } from "vitest";
import { end, part, step, text } from "../support/events.js";
import { asked, button, frames, parts, say } from "../support/widget.js";

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const count = (selector) => expect.poll(() => document.querySelectorAll(selector).length);
const HUGE = "word ".repeat(50_000);

test("an answer of thousands of parts shows its start and its end, and the rest on request", async () => {
  const { emit } = await asked();
  await emit(...many(2000, (index) => text(`Part ${index}`, { id: `${index}` })), end());
  const shown = () => parts("text").map(({ textContent }) => textContent);
  await expect.poll(() => shown().at(-1)).toBe("Part 1999");
  expect([shown().length, shown()[149], shown()[150]]).toEqual([200, "Part 149", "Part 1950"]);
  await button("Show 150 more").click();
  await expect.poll(() => shown()[299]).toBe("Part 299");
});

test("an open request in the folded middle of an answer is shown", async () => {
  const { emit } = await asked();
  const texts = many(300, (index) => text(`Part ${index}`, { id: `${index}` }));
  await emit(...texts.toSpliced(150, 0, part("approval", { tool: "refund" })), end());
  await expect.element(button("Approve")).toBeVisible();
  await expect.element(button(/^Show \d+ more/)).toBeVisible();
  expect(parts("text").length).toBe(200);
});

test("long lists of suggestions and downloads grow on request", async () => {
  const { emit } = await asked();
  await emit(
    ...many(130, (index) => part("file", { name: `${index}.bin`, base64: "AAAA" })),
    part("suggestions", { prompts: many(70, (index) => `Prompt ${index}`) }),
    end(),
  );
  await count('[data-part="suggestion"]').toBe(50);
  await button("Show 20 more").click();
  await count('[data-part="suggestion"]').toBe(70);
  document.querySelector<HTMLElement>('.ap-evidence [role="tab"]').click();
  await count(".ap-downloads-row").toBe(100);
  await button("Show 30 more").click();
  await count(".ap-downloads-row").toBe(130);
});

test("a huge title, notice, line or suggestion does not bury the answer, and the suggestion is sent whole", async () => {
  const { emit, runs } = await asked();
  await emit(
    { type: "trace", title: HUGE },
    step(HUGE, { id: "step", agent: HUGE, dependsOn: [HUGE] }),
    part("table", { title: HUGE, description: HUGE, rows: [[1]] }),
    part("source", { title: HUGE, stepId: "step", items: [{ type: HUGE, title: HUGE }, { url: HUGE }] }),
    part("notice", { text: HUGE }),
    part(HUGE),
    text(HUGE),
    part("suggestions", { prompts: [HUGE] }),
    end({ usage: { cost: 1, currency: HUGE } }),
  );
  await count('[data-part="suggestion"]').toBe(1);
  for (const opener of document.querySelectorAll<HTMLElement>('.ap-summary, .ap-evidence [role="tab"]:first-child'))
    opener.click();
  await count('[data-part="source"], [data-part="step"], [data-part="table"]').toBe(3);
  expect(parts("root")[0].textContent.length).toBeLessThan(10_000);
  parts("suggestion")[0].click();
  await expect.poll(() => runs.at(1)?.request.messages.at(-1).parts[0].text.trim()).toBe(HUGE.trim());
});

test("a huge question is folded, and can be read whole", async () => {
  const { emit } = await asked();
  await emit(end());
  await frames();
  await say(`${HUGE}end`);
  await count('[data-part="question"]').toBe(2);
  expect(parts("question")[1].textContent.length).toBeLessThan(400);
  await button("Show all").click();
  expect(parts("question")[1].textContent).toContain(`${HUGE}end`);
});

test("a suggestion that is one long word wraps", async () => {
  const { emit } = await asked();
  await emit(part("suggestions", { prompts: ["long".repeat(100)] }), end());
  await count('[data-part="suggestion"]').toBe(1);
  expect(parts("thread")[0].scrollWidth).toBe(parts("thread")[0].clientWidth);
});
