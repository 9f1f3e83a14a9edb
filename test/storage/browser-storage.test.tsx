import { browserStorage } from "agentpane/storage";
import { expect, test, vi } from "vitest";
import { end, part, text } from "../support/events.js";
import { isStored, openTab } from "./tabs.js";

const fresh = () => browserStorage({ name: crypto.randomUUID() });

test("saves only on top of the revision named, and loads only what is newer than asked", async () => {
  const storage = fresh();
  const save = (id, baseRevision, revision, entries) => storage.save({ head: { id, revision }, entries, baseRevision });
  expect(await Promise.all([save("t", 0, 1, { a: 1, b: 1 }), save("t", 0, 1, { a: 9 })])).toEqual([true, false]);
  await save("t", 1, 2, { b: null, c: 2 });
  await save("t2", 0, 1, { a: 2 });
  expect((await storage.load({ threadId: "t", sinceRevision: 0 })).entries).toEqual({ a: 1, c: 2 });
  expect((await storage.load({ threadId: "t", sinceRevision: 1 })).entries).toEqual({ c: 2 });
  await storage.delete({ threadId: "t" });
  await save("t", 0, 3, {});
  expect((await storage.load({ threadId: "t", sinceRevision: 0 })).entries).toEqual({});
  expect((await storage.load({ threadId: "t2", sinceRevision: 0 })).entries).toEqual({ a: 2 });
  expect(await fresh().list()).toEqual([]);
});

test("says what is missing when it has no name", () => {
  expect(() => browserStorage()).toThrow("needs a name");
});

test("lets the host delete its database, and then saves the open thread anew", async () => {
  const storage = fresh();
  const tab = await openTab(storage);
  await tab.ask("One", text("First"), end());
  const { threadId } = tab.store.getState();
  await isStored(storage, threadId, '"done"');
  await new Promise((resolve) =>
    indexedDB.deleteDatabase(`agentpane:${storage.name}`).addEventListener("success", resolve),
  );
  await tab.ask("Two", text("Second"), end());
  await isStored(storage, threadId, "Second");
  await isStored(storage, threadId, "First");
});

test("a browser that refuses IndexedDB is reported, and the chat goes on", async () => {
  const refusal = vi.spyOn(IDBFactory.prototype, "open").mockImplementation(() => {
    throw new DOMException("Denied", "SecurityError");
  });
  const tab = await openTab(fresh());
  await tab.ask("One", text("Fine"), end());
  expect([tab.texts(), tab.store.getState().storageProblem]).toEqual([["One", "Fine"], "unavailable"]);
  refusal.mockRestore();
});

test("a second tab follows a run without reading it too, and leaves a thread that the first deletes", async () => {
  const storage = fresh();
  const one = await openTab(storage, { resume: true });
  const run = await one.ask("Go", part("table", { rows: [[1]] }), text("One "));
  const id = one.store.getState().threadId;
  await isStored(storage, id, "One ");
  const two = await openTab(storage, { resume: true });
  const [table] = two.last().parts;
  await run.emit(text("two"));
  await expect.poll(two.texts).toEqual(["Go", "One two"]);
  expect(two.last().status).toBe("running");
  await run.emit(end());
  await expect.poll(() => two.last().status).toBe("done");
  expect(two.runs).toEqual([]);
  expect(two.last().parts[0]).toBe(table);
  await one.store.deleteThread({ id });
  await expect.poll(two.texts).toEqual([]);
  await expect.poll(async () => (await navigator.locks.query()).held).toEqual([]);
});
