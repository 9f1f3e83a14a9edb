import { AgentChat } from "agentpane";
import { replay } from "agentpane/core";
import axe from "axe-core";
import { expect, onTestFinished, test } from "vitest";
import { cdp, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { everything, foreignLabels, thread } from "../../stories/runs.js";
import { end, manual, part, step, text } from "../support/events.js";
import { asked, Box, button, composer, frames, parts, say } from "../support/widget.js";

const approval = part("approval", {
  id: "a",
  title: "Refund",
  tool: "refund",
  values: { amount: 240 },
  schema: { properties: { amount: { type: "number" } } },
});

test("a screen reader hears the status, the request and the finished answer once each, and focus stays put", async () => {
  const { runs, transport } = manual();
  await render(<AgentChat transport={transport} />);
  const heard = [];
  new MutationObserver((changes) => {
    const regions = changes.map(({ target }) =>
      (target.closest ? target : target.parentElement)?.closest("[aria-live], [role=status], [role=alert], [role=log]"),
    );
    for (const region of new Set(regions)) if (region?.textContent) heard.push(region.textContent);
  }).observe(parts("root")[0], { subtree: true, childList: true, characterData: true });

  await say("Go");
  await expect.poll(() => heard).toEqual(["Thinking"]);
  await runs[0].emit(step("a"), step("b"), step("c"), approval, end());
  await expect.element(button("Approve")).toBeVisible();
  await expect.element(composer()).toHaveFocus();
  await button("Approve").click();
  await expect.poll(() => runs.length).toBe(2);
  for (let batch = 0; batch < 10; batch++) {
    await runs[1].emit(...Array(30).fill(text("la ")));
    await frames(1);
  }
  await runs[1].emit(end());
  await expect
    .poll(() => heard)
    .toEqual(["Thinking", "The agent needs you: Refund", "Thinking", `Answer finished. ${"la ".repeat(300).trim()}`]);
});

test("a whole turn works by keyboard alone", async () => {
  const { emit, runs } = await asked();
  const tabTo = async (target, key = "{Shift>}{Tab}{/Shift}") => {
    await expect.element(target).toBeVisible();
    for (let presses = 0; presses < 20 && document.activeElement !== target.element(); presses++)
      await userEvent.keyboard(key);
    await expect.element(target).toHaveFocus();
  };
  await emit(step("Look up"), approval, end());
  await expect.poll(() => parts("field").length).toBeGreaterThan(0);
  await tabTo(button("Approve"));
  await userEvent.keyboard("{Enter}");
  await expect.poll(() => runs.length).toBe(2);
  await emit(text("Refunded"), end());
  await tabTo(button("Retry"), "{Tab}");
  await userEvent.keyboard("{Enter}");
  await expect.poll(() => runs.length).toBe(3);
  await emit(text("Again"), end());
  await tabTo(button("Previous version"), "{Tab}");
  await userEvent.keyboard("{Enter}");
  await expect.poll(() => parts("message")[1].textContent).toContain("Refunded");
  await expect.element(button("Previous version")).toHaveFocus();
});

async function showEverything(props, width = 700) {
  await render(
    <main style={{ width, height: 3600 }}>
      <AgentChat
        transport={replay([])}
        messages={thread(["123", everything])}
        onFeedback={() => {}}
        onSignIn={() => {}}
        {...props}
      />
    </main>,
  );
  await expect
    .poll(
      () =>
        ["table", "chart", "graph", "file", "field", "sign-in"].every((name) => parts(name).length > 0) &&
        !document.querySelector("[aria-busy=true]"),
      { timeout: 60_000 },
    )
    .toBe(true);
  for (const opener of document.querySelectorAll('[data-part="trace"] > button, .ap-evidence [role=tab]:first-child'))
    opener.click();
  await expect.poll(() => parts("source").length).toBe(1);
}

test.each(["light", "dark"])("an answer with every kind of part has no axe violation in %s", async (colorScheme) => {
  await showEverything({ theme: { colorScheme } });
  const { violations } = await axe.run(parts("root")[0], {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
  });
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
});

test("with every label replaced no English is left, and right to left at 320px nothing overflows", async () => {
  await showEverything({ labels: foreignLabels, locale: "ar", dir: "rtl" }, 320);
  const root = parts("root")[0];
  const attributes = [...root.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name)),
  );
  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  expect([...texts, ...attributes].filter((each) => /[a-z]{2}/.test(each ?? ""))).toEqual([]);
  expect(parts("thread")[0].scrollWidth).toBe(parts("thread")[0].clientWidth);
  expect(parts("question")[0].getBoundingClientRect().left - root.getBoundingClientRect().left).toBeLessThan(30);
});

test("the locale picks plural forms and writes times", async () => {
  const labels = {
    steps: { one: "{count} krok", few: "{count} kroki", many: "{count} kroków", other: "{count} kroku" },
  };
  const messages = thread(["?", [step("a"), step("b"), step("c"), end({ usage: { durationMs: 1500 } })]]);
  await render(<AgentChat transport={replay([])} {...{ messages, labels }} locale="pl" />);
  expect([parts("trace")[0].textContent, parts("usage")[0].textContent]).toEqual([
    expect.stringContaining("3 kroki"),
    expect.stringMatching(/^1,5/),
  ]);
});

test("with reduced motion nothing moves, and in forced colours the marks and the button keep their shape", async () => {
  const emulate = (features) => cdp().send("Emulation.setEmulatedMedia", { features });
  onTestFinished(() => emulate([]));
  const { transport, runs } = manual();
  await render(
    <Box>
      <AgentChat transport={transport} initialPrompt="Go" />
    </Box>,
  );
  await expect.poll(() => runs.length).toBe(1);
  await runs[0].emit(step("a", { status: "running" }), step("b", { status: "running" }));
  await expect.poll(() => [parts("step").length, document.getAnimations().length]).toEqual([2, 1]);
  await emulate([
    { name: "prefers-reduced-motion", value: "reduce" },
    { name: "forced-colors", value: "active" },
  ]);
  await expect.poll(() => document.getAnimations().length).toBe(0);
  const canvas = getComputedStyle(parts("root")[0]).backgroundColor;
  for (const element of [document.querySelector(".ap-mark-dot"), button("Stop").element()]) {
    expect([canvas, "rgba(0, 0, 0, 0)"]).not.toContain(getComputedStyle(element).borderTopColor);
  }
});
