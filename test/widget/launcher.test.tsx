import { ChatLauncher } from "agentpane";
import { createRef, StrictMode, useEffect, useState } from "react";
import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { memoryStorage } from "../storage/memory.js";
import { end, manual, part, play, text } from "../support/events.js";

const button = () => document.querySelector("[data-part=launcher]");
const panel = () => document.querySelector("[data-part=launcher-panel]");
const state = () => button().dataset.state;
const spoken = () => button().nextElementSibling.textContent;
const composer = page.getByRole("textbox", { name: "Message" });
const open = () => page.getByRole("button", { name: "Open the assistant" }).click();

async function show(props, beside) {
  const { transport, runs } = manual();
  await render(
    <StrictMode>
      {beside}
      <ChatLauncher transport={transport} {...props} />
    </StrictMode>,
  );
  const ask = async () => {
    await open();
    await userEvent.keyboard("Stock?{Enter}");
    await expect.poll(() => runs.length).toBe(1);
    return runs[0];
  };
  return { runs, ask };
}

function Host({ transport }) {
  const [shown, setShown] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setShown(true)}>
        Help
      </button>
      <ChatLauncher transport={transport} open={shown} onOpenChange={(change) => setShown(change.open)} />
    </>
  );
}

function Ticking({ transport, storage, onTick }) {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({ tick: onTick() }), 100);
    return () => clearInterval(timer);
  }, [onTick]);
  return <ChatLauncher shape="drawer" transport={{ ...transport }} storage={{ ...storage }} theme={{ radius: 4 }} />;
}

const Header = () => <b>Sales desk</b>;

async function onPhone() {
  await page.viewport(375, 700);
  onTestFinished(() => page.viewport(900, 700));
}

test.each(["popup", "drawer"])("a %s takes the focus, and Escape gives it back with the draft kept", async (shape) => {
  await show({ shape });
  await open();
  await expect.element(composer).toHaveFocus();
  await userEvent.keyboard("Half a thought{Escape}");
  await expect.element(panel()).not.toBeVisible();
  await expect.element(button()).toHaveFocus();
  await userEvent.keyboard("{Enter}");
  await expect.element(composer).toHaveValue("Half a thought");
});

test("a popup sits above its button, and a drawer fills the side where lines end", async () => {
  await show({ defaultOpen: true });
  expect(panel().getBoundingClientRect().bottom).toBeLessThan(button().getBoundingClientRect().top);
  expect(panel().getBoundingClientRect().top).toBeGreaterThan(0);
  await show({ defaultOpen: true, shape: "drawer", dir: "rtl" });
  expect(document.querySelector(".ap-launcher-drawer").getBoundingClientRect()).toMatchObject({
    x: 0,
    y: 0,
    height: 700,
  });
});

test("a run goes on while closed, and its answer is unread until the panel is opened", async () => {
  const run = await (await show()).ask();
  await userEvent.keyboard("{Escape}");
  await expect.poll(state).toBe("running");
  await run.emit(text("Forty crates."), end());
  await expect.poll(state).toBe("unread");
  await expect.element(button()).toHaveAccessibleName("Open the assistant: New answer");
  expect(spoken()).toBe("Assistant: New answer");
  await open();
  await expect.element(page.getByText("Forty crates.", { exact: true })).toBeVisible();
  await userEvent.keyboard("{Escape}");
  await expect.poll(state).toBe("closed");
  expect(spoken()).toBe("");
});

test("in a host that renders every 100 ms with inline props, a drawer closed in mid-answer keeps its stream and input", async () => {
  const { transport, runs } = manual();
  const storage = memoryStorage();
  let ticks = 0;
  const says = async (words) => {
    const before = ticks;
    await runs[0].emit(text(words));
    await expect.poll(() => ticks).toBeGreaterThan(before + 1);
  };
  await render(<Ticking {...{ transport, storage }} onTick={() => ticks++} />);
  await open();
  await userEvent.keyboard("Stock?{Enter}");
  await expect.poll(() => runs.length).toBe(1);
  await says("Forty ");
  await userEvent.keyboard("And York{Escape}");
  await says("crates ");
  await open();
  await says("in Leeds.");
  await expect.element(page.getByText("Forty crates in Leeds.")).toBeVisible();
  expect([composer.element().value, runs.length, runs[0].signal.aborted]).toEqual(["And York", 1, false]);
});

test("a shape that does not exist is named, and gives a popup", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await show({ shape: "sheet" });
  expect(warn).toHaveBeenCalledWith('agentpane: shape cannot be "sheet". Use one of: popup, drawer.');
  expect(panel().className).toContain("popup");
});

test("an open request marks the button for as long as it is open, seen or not", async () => {
  const { ask, runs } = await show();
  await (await ask()).emit(part("approval", { id: "a", title: "Reorder" }), end());
  await expect.element(page.getByRole("button", { name: "Approve" })).toBeVisible();
  await userEvent.keyboard("{Escape}");
  await expect.element(button()).toHaveAccessibleName("Open the assistant: Needs you");
  await open();
  await page.getByRole("button", { name: "Approve" }).click();
  await expect.poll(() => runs.length).toBe(2);
  await runs[1].emit(text("Ordered."), end());
  await expect.element(page.getByText("Ordered.", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  await expect.poll(state).toBe("closed");
});

test("answers that the thread started with are not unread", async () => {
  await show({ messages: [play([text("Old news."), end()])] });
  expect(state()).toBe("closed");
});

test("the initial prompt waits for the first opening, and is sent once", async () => {
  const { runs } = await show({ initialPrompt: "Stock?" });
  expect(runs).toHaveLength(0);
  await open();
  await userEvent.keyboard("{Escape}");
  await open();
  await expect.poll(() => runs.length).toBe(1);
});

test("Escape closes a menu or an expanded view first, and only then the panel", async () => {
  const run = await (await show()).ask();
  await run.emit(part("graph", { nodes: [{ id: 1 }] }), end());
  for (const [name, layer] of [
    ["Download", ":popover-open"],
    ["Expand", ":modal"],
  ]) {
    await page.getByRole("button", { name, exact: true }).click();
    await expect.poll(() => panel().querySelector(layer)).toBeTruthy();
    await userEvent.keyboard("{Escape}");
    await expect.poll(() => panel().querySelector(layer)).toBeNull();
    expect(state()).toBe("open");
  }
  await userEvent.keyboard("{Escape}");
  await expect.poll(state).toBe("closed");
});

test("a host can keep the open state, and focus goes back to the host's own button", async () => {
  await render(<Host transport={manual().transport} />);
  await page.getByRole("button", { name: "Help" }).click();
  await expect.element(composer).toHaveFocus();
  await userEvent.keyboard("{Escape}");
  await expect.element(page.getByRole("button", { name: "Help" })).toHaveFocus();
});

test("a host that refuses to close is obeyed", async () => {
  const onOpenChange = vi.fn();
  await show({ open: true, onOpenChange });
  await page.getByRole("button", { name: "Close", exact: true }).click();
  expect(onOpenChange.mock.calls).toEqual([[{ open: false }]]);
  await expect.element(composer).toBeVisible();
});

test("a panel that starts open takes no focus, and leaves the page usable", async () => {
  await show({ defaultOpen: true }, <input aria-label="Search" />);
  expect(document.activeElement).toBe(document.body);
  await page.getByRole("textbox", { name: "Search" }).click();
  await userEvent.keyboard("{Escape}");
  expect(state()).toBe("open");
});

test("the handle's focus opens the panel, and the host's Header takes the title's place", async () => {
  const ref = createRef();
  await show({ ref, components: { Header } });
  ref.current.focus();
  await expect.element(composer).toHaveFocus();
  expect([...panel().querySelectorAll("[data-part=header]")].map((header) => header.textContent)).toEqual([
    "Sales desk",
  ]);
});

test("on a phone it is modal and fills what the keyboard leaves, with the header and a 16px input in view", async () => {
  await onPhone();
  await show();
  await open();
  expect(panel().matches(":modal")).toBe(true);
  await expect
    .poll(() => panel().getBoundingClientRect().toJSON())
    .toMatchObject({ x: 0, y: 0, width: 375, height: 700 });

  // No desktop browser raises a keyboard, so this is what iOS reports when it does.
  const height = vi.spyOn(visualViewport, "height", "get").mockReturnValue(380);
  const top = vi.spyOn(visualViewport, "offsetTop", "get").mockReturnValue(120);
  onTestFinished(() => void [height, top].map((spy) => spy.mockRestore()));
  visualViewport.dispatchEvent(new Event("resize"));
  expect(panel().querySelector("[data-part=header]").getBoundingClientRect().top).toBe(120);
  const [header, field] = [panel().querySelector("[data-part=header]"), composer.element()].map((each) =>
    each.getBoundingClientRect(),
  );
  expect(field.top).toBeGreaterThan(header.bottom);
  expect(field.bottom).toBeLessThan(500);
  expect(getComputedStyle(composer.element()).fontSize).toBe("16px");
});

test("it stays open as the screen changes size, and a phone's Back button closes it", async () => {
  await show();
  await open();
  await onPhone();
  await expect.poll(() => panel().matches(":modal")).toBe(true);
  await userEvent.keyboard("Still here");
  await expect.element(composer).toHaveValue("Still here");
  panel().requestClose();
  await expect.poll(state).toBe("closed");
  await expect.element(button()).toHaveFocus();
});
