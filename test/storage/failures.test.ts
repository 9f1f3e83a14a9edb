import { describe, expect, test, vi } from "vitest";
import { end, part, text } from "../support/events.js";
import { memoryStorage } from "./memory.js";
import { openTab, reload } from "./tabs.js";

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
