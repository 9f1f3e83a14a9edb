import { expect, test } from "vitest";
import { end, part, reasoning, step, text } from "../support/events.js";
import { asked, button, parts } from "../support/widget.js";

const MARKUP = '<img src=x onerror="window.ran=1"><a href="javascript:window.ran=1">link</a>';
const polluting = () => JSON.parse('{"__proto__":{"polluted":"yes"},"constructor":"kept"}');
const textOf = (name) => expect.poll(() => parts(name).at(-1)?.textContent);

function expectNothingRan() {
  expect(parts("root")[0].querySelector("img, a, script")).toBeNull();
  expect([window.ran, {}.polluted]).toEqual([undefined, undefined]);
}

test("markup stays text in the thinking line, the trace and all that a step holds", async () => {
  const { emit } = await asked();
  await emit({ type: "status", text: MARKUP });
  await textOf("status").toContain(MARKUP);
  await emit(
    { type: "trace", title: MARKUP },
    reasoning(`${MARKUP}\n\n`),
    step(MARKUP, { id: "__proto__", agent: MARKUP, text: MARKUP, input: { [MARKUP]: MARKUP }, output: polluting() }),
    { type: "draft", title: MARKUP, text: MARKUP },
    end({ usage: { cost: 1, currency: MARKUP } }),
  );
  await textOf("usage").toContain(MARKUP);
  parts("step")[0].querySelector("button").click();
  await textOf("step").toContain("__proto__ polluted yes constructor kept");
  const copies = (name) => parts(name)[0].textContent.split(MARKUP).length - 1;
  expect(["reasoning", "step", "draft", "trace"].map(copies)).toEqual([1, 5, 2, 9]);
  expectNothingRan();
});

test("markup stays text in a notice, an unknown kind, a failure and a follow-up, which is sent as it is", async () => {
  const { emit, runs } = await asked();
  await emit(
    { type: "meta", meta: polluting() },
    text("Half"),
    part("notice", { text: MARKUP, code: "__proto__", limit: "constructor" }),
    part(MARKUP),
    part("suggestions", { prompts: [MARKUP] }),
    end({ error: { message: MARKUP, code: "__proto__" } }),
  );
  for (const name of ["notice", "unknown", "error", "suggestion"]) await textOf(name).toContain(MARKUP);
  await button(MARKUP).click();
  await textOf("question").toBe(MARKUP);
  expect(runs[1].request.messages.at(-1).text).toBe(MARKUP);
  expectNothingRan();
});
