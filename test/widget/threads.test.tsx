import { AgentChat } from "agentpane";
import { replay } from "agentpane/core";
import { browserStorage } from "agentpane/storage";
import fc from "fast-check";
import { StrictMode } from "react";
import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import sample from "../samples/stored/thread-v1.json";
import { changed, changes } from "../storage/damage.js";
import { memoryStorage } from "../storage/memory.js";
import { download } from "../support/download.js";
import { end, manual, part, text } from "../support/events.js";

const echo = replay(({ messages }) => [text(`Re: ${messages.at(-1).text}`), end()]);
const button = (name) => page.getByRole("button", { name });
const thread = page.getByRole("region", { name: "Conversation" });
const composer = page.getByRole("textbox", { name: "Message" });
const list = page.getByRole("dialog", { name: "Conversations" });
const row = (title) => list.getByRole("button", { name: new RegExp(`^${title}`) });

async function ask(question) {
  await composer.fill(question);
  await userEvent.keyboard("{Enter}");
  await expect.element(thread).toHaveTextContent(question);
}

async function command(title, name) {
  await button(`Options for ${title}`).click();
  await page.getByRole("menuitem", { name }).click();
}

test("an inline storage opens once however often the host renders, and a new name starts afresh", async () => {
  const name = crypto.randomUUID();
  const open = vi.spyOn(IDBFactory.prototype, "open");
  const list = vi.spyOn(IDBObjectStore.prototype, "getAll");
  const view = (name) => (
    <StrictMode>
      <AgentChat transport={echo} storage={browserStorage({ name })} initialPrompt="First" />
    </StrictMode>
  );
  const { rerender } = await render(view(name));
  await expect.element(thread).toHaveTextContent("Re: First");
  const reads = list.mock.calls.length;
  for (let count = 0; count < 20; count++) await rerender(view(name));
  expect([open.mock.calls.length, list.mock.calls.length]).toEqual([1, reads]);
  await rerender(view(`${name}-other`));
  await expect.element(thread).not.toHaveTextContent("First");
  await rerender(view(name));
  await expect.element(thread).toHaveTextContent("Re: First");
  vi.restoreAllMocks();
});

test("the list starts, switches, renames and deletes threads, and the last in view reopens", async () => {
  const storage = memoryStorage();
  const view = await render(<AgentChat transport={echo} storage={storage} />);
  await ask("Alpha");
  await composer.fill("Unsent");
  await button("New conversation").click();
  await expect.element(composer).toHaveValue("");
  await expect.element(composer).toHaveFocus();
  await ask("Beta");
  await button(/^Conversations/).click();
  await expect.element(row("Beta")).toHaveFocus();
  await userEvent.keyboard("{ArrowDown}{Enter}");
  await expect.element(thread).toHaveTextContent("Re: Alpha");
  await expect.element(composer).toHaveValue("Unsent");

  await view.unmount();
  await render(<AgentChat transport={echo} storage={storage} />);
  await expect.element(thread).toHaveTextContent("Re: Alpha");
  await button(/^Conversations/).click();
  await command("Beta", "Rename");
  await userEvent.keyboard("Dropped{Escape}");
  await expect.element(row("Beta")).toHaveFocus();
  await command("Beta", "Rename");
  await userEvent.keyboard("<b>Gamma{Enter}");
  await expect.element(row("<b>Gamma")).toHaveFocus();
  await command("Alpha", "Delete");
  await button("Delete").click();
  await expect.element(thread).not.toHaveTextContent("Alpha");
  expect([...storage.stored.values()].map(({ head }) => head.title)).toEqual(["<b>Gamma"]);
});

test("the bar tells when a thread out of view is running, and then needs the reader", async () => {
  const { runs, transport } = manual();
  await render(<AgentChat transport={transport} storage={memoryStorage()} />);
  await ask("Slow");
  await button("New conversation").click();
  await expect.element(button(/^Conversations/)).toHaveTextContent("1 other running");
  await runs[0].emit(part("approval", { title: "Wipe" }), end());
  await expect.element(button(/^Conversations/)).toHaveTextContent("1 other needs you");
  await expect.element(thread).not.toHaveTextContent("Wipe");
});

test("a stored thread shows its text, table, chart and expired link, and exports with every digit", async () => {
  const newer = { ...sample, head: { ...sample.head, id: "newer", title: "Future", version: 2 } };
  const storage = memoryStorage({ threads: [sample, newer] });
  const onRefreshFile = async () => ({ url: "/files/fresh.pdf" });
  await render(<AgentChat transport={echo} storage={storage} onError={() => {}} onRefreshFile={onRefreshFile} />);
  await expect.element(thread).toHaveTextContent("7300000000000000123");
  await expect.element(thread).toHaveTextContent("The north leads");
  await expect.poll(() => document.querySelector("[data-part=chart]")).toBeTruthy();
  document.querySelector("[data-part=chart]").scrollIntoView();
  await expect
    .poll(() => document.querySelectorAll("[data-part=chart] .bars .point").length, { timeout: 60_000 })
    .toBe(2);
  await expect.element(thread).toHaveTextContent("This link has expired.");
  await button("Refresh link").click();
  await expect.element(thread).not.toHaveTextContent("This link has expired.");
  expect(document.querySelector("[data-part=file] a").href).toContain("/files/fresh.pdf");
  await button(/^Conversations/).click();
  await expect.element(row("Future")).toHaveTextContent("Saved by a newer version");
  const file = await download(() => command("Sales in 2030", "Export as Markdown"));
  expect(file.name).toBe("Sales in 2030.md");
  for (const line of [
    "The north leads, with **$1,240** [^1].",
    "| South | 7300000000000000124 | NaN |",
    "| South | 980 |",
    "- Query orders",
    "[^1]: Orders, 2030",
    "**Archive the old rows** · Needs your approval",
  ]) {
    expect(file.text.split("\n")).toContain(line);
  }
});

test("without a storage there is no list, and nothing is stored", async () => {
  const open = vi.spyOn(IDBFactory.prototype, "open");
  const note = vi.spyOn(Storage.prototype, "setItem");
  await render(<AgentChat transport={echo} />);
  await ask("Alpha");
  expect([button(/Conversations/).query(), open.mock.calls, note.mock.calls]).toEqual([null, [], []]);
  vi.restoreAllMocks();
});

test("a title with markup or a path in it stays text in the list, and only a name in the export", async () => {
  const title = "../../<img src=x onerror=go()>";
  const storage = memoryStorage({ threads: [{ ...sample, head: { ...sample.head, title } }] });
  await render(<AgentChat transport={echo} storage={storage} />);
  await button(/^Conversations/).click();
  await expect.element(list).toHaveTextContent(title);
  const file = await download(() => command(title, "Export as Markdown"));
  expect([file.name, document.querySelector("img")]).toEqual(["img src=x onerror=go().md", null]);
});

test("while a slow storage is read, the bar and the list say so", async () => {
  const storage = memoryStorage({ threads: [sample] });
  const { promise, resolve } = Promise.withResolvers();
  await render(<AgentChat transport={echo} storage={{ ...storage, list: () => promise.then(storage.list) }} />);
  const bar = document.querySelector("[data-part=thread-bar]");
  await expect.element(bar).toHaveTextContent("Loading…");
  await button(/^Conversations/).click();
  await expect.element(list).toHaveTextContent("Loading…");
  resolve();
  await expect.element(row("Sales in 2030")).toBeVisible();
  await expect.element(bar).not.toHaveTextContent("Loading…");
});

test("whatever is changed in a stored thread, the chat is drawn and takes a question", async () => {
  const quiet = ["error", "warn"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  for (const made of fc.sample(changes, { seed: 5, numRuns: 25 })) {
    const ref = { current: null };
    const storage = memoryStorage({ threads: [changed(made)] });
    const view = await render(<AgentChat ref={ref} transport={echo} storage={storage} onError={() => {}} />);
    await ref.current.store.send({ text: "More" });
    await expect.element(thread).toHaveTextContent("Re: More");
    await view.unmount();
  }
  for (const spy of quiet) spy.mockRestore();
}, 120_000);
