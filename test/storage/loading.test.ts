import { createChatStore, messageText, replay } from "agentpane/core";
import { expect, test, vi } from "vitest";
import { chat, end, text } from "../support/events.js";
import { memoryStorage } from "./memory.js";
import { idOf, isStored, openTab, reload, titles } from "./tabs.js";

test("loading begins at the first use, not when the store is made", async () => {
  const storage = memoryStorage();
  const list = vi.spyOn(storage, "list");
  const store = createChatStore({ transport: replay([]), storage });
  expect(store.getState().loading).toBe(true);
  await import("../../src/core/saving/saver.js");
  expect(list).not.toHaveBeenCalled();
  const unsubscribe = store.subscribe(() => {});
  await expect.poll(() => storage.listeners.size).toBe(1);
  unsubscribe();
  expect([storage.listeners.size, storage.stored.size]).toEqual([0, 0]);
});

test("nothing that is typed or sent while loading is lost", async () => {
  const storage = memoryStorage();
  const first = await openTab(storage);
  await first.ask("One", text("1"), end());
  first.store.setComposer({ text: "Stored" });
  await isStored(storage, idOf(first), "Stored");
  const { store } = chat(replay([text("2"), end()]), { storage });
  const sent = store.send({ text: "Two" });
  store.setComposer({ text: "Typed" });
  await sent;
  expect(store.getState().messages.map(messageText)).toEqual(["One", "1", "Two", "2"]);
  expect(store.getState().composerText).toBe("Stored\nTyped");
});

test("under another storage name, a store shows none of the first one's threads, and writes none to it", async () => {
  const [ana, ben] = [memoryStorage(), memoryStorage()];
  const tab = await openTab(ana);
  await tab.ask("Private", text("Half"));
  const id = idOf(tab);
  tab.store.connect(() => ({ storage: ben }));
  expect([tab.texts(), titles(tab)]).toEqual([[], []]);
  await tab.ask("Other", end());
  await isStored(ben, idOf(tab), "Other");
  await isStored(ana, id, "Half");
  expect([ana.stored.size, ben.stored.size, ana.listeners.size]).toEqual([1, 1, 0]);
});

test("the stored thread is preferred to the messages that the store was made with", async () => {
  const storage = memoryStorage();
  const greeting = { id: "g", role: "assistant", parentId: null, parts: [{ id: "t", kind: "text", text: "Hi" }] };
  const settings = [{}, { threadId: "mine", messages: [greeting] }];
  const tab = await openTab(storage, ...settings);
  await tab.ask("One", text("Done"), end());
  expect((await reload(storage, tab, '"done"', ...settings)).texts()).toEqual(["Hi", "One", "Done"]);
});

test("messages as a host's server writes them are chained, saved and open again", async () => {
  const storage = memoryStorage();
  const said = (words) => [{ kind: "text", text: words }];
  const approval = {
    kind: "approval",
    title: 88,
    expiresAt: "2031-03-01T00:00:00Z",
    answer: { id: "a", decision: "reject" },
  };
  const messages = [
    { id: 7, role: "User", createdAt: "2031-03-01T09:30:00", meta: null, parts: said("Old") },
    { role: "user", content: "In another library's form" },
    { role: "assistant", parts: [...said("Answer"), approval] },
  ];
  const tab = await openTab(storage, {}, { messages });
  expect(tab.errors).toMatchObject([{ source: "host", message: expect.stringContaining("Message 1 is left out") }]);
  await tab.ask("New", text("Done"), end());

  const again = await reload(storage, tab, "Done");
  expect(again.texts()).toEqual(["Old", "Answer", "New", "Done"]);
  expect(again.store.getState().messages.slice(0, 2)).toMatchObject([
    { id: "7", role: "user", createdAt: Date.UTC(2031, 2, 1, 9, 30) },
    { parentId: "7", parts: [{}, { title: "88", answer: { decision: "reject" } }] },
  ]);
});
