import { describe, expect, test, vi } from "vitest";
import { end, part, text } from "../support/events.js";
import { memoryStorage } from "./memory.js";
import { idOf, isStored, openTab, reload, titles } from "./tabs.js";

describe("a storage that fails", () => {
  test("when full is reported once, the chat goes on, and all is saved when there is room", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    const full = vi.spyOn(storage, "save").mockRejectedValue(new DOMException("No room", "QuotaExceededError"));
    await tab.ask("One", part("approval", { id: "a" }), end());
    void tab.store.answer({ id: "a", decision: "approve" });
    await (await tab.run(1)).emit(text("Done"), end());
    expect(tab.store.getState().storageProblem).toBe("full");
    expect(tab.errors).toMatchObject([{ source: "storage", code: "full" }]);
    full.mockRestore();
    await tab.ask("Two", text("Last"), end());
    expect((await reload(storage, tab, "Last")).texts()).toEqual(["One", "Done", "Two", "Last"]);
    expect(tab.store.getState().storageProblem).toBeUndefined();
  });

  test("at every call is reported once, and the chat goes on", async () => {
    const broken = () => JSON.parse("{");
    const tab = await openTab({ name: "broken", list: broken, load: broken, save: broken, delete: broken });
    await tab.ask("One", text("Done"), end());
    expect([tab.texts(), tab.store.getState().storageProblem]).toEqual([["One", "Done"], "unavailable"]);
    expect(tab.errors).toHaveLength(1);
  });

  test.each([
    ["save", async () => {}, "save() must give true or false"],
    ["save", async () => false, "It must give true when baseRevision is the stored revision"],
    ["list", async () => ({ threads: [] }), "list() must give an array"],
    ["load", undefined, "load is not a function"],
  ])("to keep the contract of %s is told how", async (method, wrong, message) => {
    const tab = await openTab({ ...memoryStorage(), [method]: wrong });
    await tab.ask("One", part("approval", { id: "a" }), end());
    void tab.store.answer({ id: "a", decision: "approve" });
    await expect.poll(() => tab.errors[0]?.message).toContain(message);
  });

  test("to delete a thread keeps it listed, and goes on saving it", async () => {
    const storage = memoryStorage();
    const tab = await openTab({ ...storage, delete: () => Promise.reject(new Error("Locked")) });
    await tab.ask("One", text("First"), end());
    await isStored(storage, idOf(tab), "First");
    await tab.store.deleteThread({ id: idOf(tab) });
    expect([titles(tab), tab.errors.length]).toEqual([["One"], 1]);
    await tab.ask("Two", text("Second"), end());
    await isStored(storage, idOf(tab), "Second");
  });

  test("after it has saved loses nothing and doubles nothing", async () => {
    const storage = memoryStorage({ minimal: true });
    const { save } = storage;
    const tab = await openTab(storage);
    vi.spyOn(storage, "save").mockImplementationOnce((change) => save(change).then(() => Promise.reject(new Error())));
    const run = await tab.ask("One");
    await expect.poll(() => tab.errors).toHaveLength(1);
    await run.emit(text("Done"), end());
    expect((await reload(storage, tab, '"done"')).texts()).toEqual(["One", "Done"]);
  });
});
