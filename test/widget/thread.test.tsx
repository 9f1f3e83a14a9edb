import { AgentChat, createChatStore } from "agentpane";
import { replay } from "agentpane/core";
import { expect, test, vi } from "vitest";
import { commands, page } from "vitest/browser";
import { render } from "vitest-browser-react";
import { thread } from "../../stories/runs.js";
import { end, part, step, text } from "../support/events.js";
import { asked, Box, button, frames, parts } from "../support/widget.js";

const scroller = () => parts("thread")[0];
const gap = () => scroller().scrollHeight - scroller().clientHeight - scroller().scrollTop;
const lines = (count) => text("A line.\n\n".repeat(count));
const turns = (count) =>
  thread(
    ...Array.from({ length: count }, (_, n) => [
      `Question ${n}`,
      [step(`Step ${n}`), text(`Answer ${n}`), part("probe"), end()],
    ]),
  );

test("the thread follows only while the reader is at the end, and never scrolls the page", async () => {
  const { emit } = await asked({ renderers: { tall: () => <div style={{ height: 400 }} /> } });
  document.body.style.paddingBottom = "2000px";
  await emit(lines(40));
  await expect.poll(() => scroller().scrollTop > 300 && gap() < 2).toBe(true);

  await commands.wheelAt(300, 200, -30);
  await expect.poll(gap).toBeGreaterThan(28);
  await frames(10);
  const held = scroller().scrollTop;
  await emit(lines(5), part("tall"));
  await expect.poll(gap).toBeGreaterThan(400);
  expect(scroller().scrollTop).toBe(held);

  await button("Jump to latest").click();
  await emit(lines(10));
  await frames();
  await expect.poll(gap).toBeLessThan(2);
  expect([parts("jump"), scrollY]).toEqual([[], 0]);
  document.body.style.paddingBottom = "";
});

test("a long thread draws few messages, and what the reader opened survives scrolling away", async () => {
  await render(
    <Box>
      <AgentChat transport={replay([])} messages={turns(1000)} />
    </Box>,
  );
  await expect.element(page.getByText("Answer 999")).toBeInTheDocument();
  await expect.poll(gap).toBeLessThan(2);
  const toTop = () =>
    expect
      .poll(() => {
        scroller().scrollTop = 0;
        return parts("message")[0].textContent;
      })
      .toContain("Question 0");
  await toTop();
  expect(parts("message").length).toBeLessThan(30);
  await button(/1 step/)
    .first()
    .click();
  await button("Jump to latest").click();
  await expect.element(page.getByText("Step 0")).not.toBeInTheDocument();
  await toTop();
  await expect.element(page.getByText("Step 0")).toBeVisible();
});

test("a flood of tokens loses no text and draws no old message again", async () => {
  const Probe = vi.fn(() => null);
  const renderers = { probe: Probe };
  let release: () => void;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  async function* flood() {
    await gate;
    for (let n = 0; n < 8000; n++) {
      yield text("x");
      if (n % 1000 === 0) await frames(1);
    }
  }
  const store = createChatStore({ transport: replay(flood, { hold: true }), messages: turns(75) });
  await render(
    <Box>
      <AgentChat store={store} renderers={renderers} />
    </Box>,
  );
  void store.send({ text: "Go" });
  await expect.element(button("Stop")).toBeVisible();
  await expect.poll(() => document.querySelector(".ap-earlier-pending")).toBeNull();
  await frames(5);
  const drawsOfLast = () => Probe.mock.calls.filter(([{ message }]) => message.id === "a74").length;
  const before = drawsOfLast();
  release();
  await expect.poll(() => parts("text").at(-1).textContent.length).toBe(8000);
  expect([before > 0, drawsOfLast()]).toEqual([true, before]);
  store.stop();
});

test("opening the sources at the end brings them into view, with their tab still in sight", async () => {
  const { emit } = await asked();
  const found = Array.from({ length: 30 }, (_, n) => part("source", { title: `Source ${n}` }));
  await emit(lines(40), ...found, end());
  const tab = page.getByRole("tab", { name: /Sources/ });
  await tab.click();
  await expect.poll(() => parts("source").length).toBe(30);
  await expect
    .poll(() => tab.element().getBoundingClientRect().top - scroller().getBoundingClientRect().top)
    .toBeCloseTo(0, -1);
});
