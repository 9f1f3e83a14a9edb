import { createChatStore, messageText, replay } from "agentpane/core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { chat, end, kinds, part, step, text } from "../support/events.js";
import { memoryStorage } from "./memory.js";
import { isStored, openTab } from "./tabs.js";

const idOf = ({ store }) => store.getState().threadId;
const titles = ({ store }) => store.getState().threads.map(({ title }) => title);

/** What a new page finds once `mark` is stored: the old page has gone without a word. */
async function reload(storage, tab, mark, ...settings) {
  await isStored(storage, idOf(tab), mark);
  const kept = memoryStorage({ threads: [...storage.stored.values()] });
  return { kept, ...(await openTab(kept, ...settings)) };
}

afterEach(() => vi.useRealTimers());

describe("loading", () => {
  test("begins at the first use, not when the store is made", async () => {
    const storage = memoryStorage();
    const list = vi.spyOn(storage, "list");
    const store = createChatStore({ transport: replay([]), storage });
    expect(store.getState().loading).toBe(true);
    await import("../../src/core/saving/keeper.js");
    expect(list).not.toHaveBeenCalled();
    const unsubscribe = store.subscribe(() => {});
    await expect.poll(() => storage.listeners.size).toBe(1);
    unsubscribe();
    expect([storage.listeners.size, storage.stored.size]).toEqual([0, 0]);
  });

  test("loses nothing that is typed or sent meanwhile", async () => {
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

  test("under another storage name shows none of the first one's threads, and writes none to it", async () => {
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

  test("prefers the stored thread to the messages that the store was made with", async () => {
    const storage = memoryStorage();
    const greeting = { id: "g", role: "assistant", parentId: null, parts: [{ id: "t", kind: "text", text: "Hi" }] };
    const settings = [{}, { threadId: "mine", messages: [greeting] }];
    const tab = await openTab(storage, ...settings);
    await tab.ask("One", text("Done"), end());
    expect((await reload(storage, tab, '"done"', ...settings)).texts()).toEqual(["Hi", "One", "Done"]);
  });
});

describe("a reload", () => {
  test("brings back every part, branch and opinion as it was, and the unsent text", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    await tab.ask("First", text("Old"), end());
    void tab.store.edit({ id: tab.store.getState().messages[0].id, text: "Second" });
    await (await tab.run(1)).emit(
      step("Query", { input: { a: null } }),
      text("Sales"),
      part("table", { columns: ["id"], rows: [[7300000000000000123n], [Number.NaN]] }),
      part("chart", { figure: { data: [{ y: [1] }] } }),
      part("graph", { nodes: [{ id: 1 }] }),
      part("file", { url: "/a.csv", expiresAt: 5 }),
      part("acme.order", { answer: 4, note: null }),
      end(),
    );
    tab.store.feedback({ id: tab.last().id, feedback: { rating: "up" } });
    tab.store.setComposer({ text: "Unsent" });
    const { messages, branches, composerText } = (await reload(storage, tab, "Unsent")).store.getState();
    expect(tab.store.getState()).toEqual(expect.objectContaining({ messages, branches, composerText }));
    expect(Object.keys(branches)).toHaveLength(2);
  });

  test("restores an open approval with its edits, answerable once", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    await tab.ask("Go", part("approval", { id: "a1", tool: "archive_rows", values: { n: 1 } }), end());
    tab.store.keepEdits({ id: "a1", edits: { draft: "half" } });
    const next = await reload(storage, tab, "half");
    expect(next.last()).toMatchObject({ status: "waiting", parts: [{ edits: { draft: "half" } }] });
    void next.store.answer({ id: "a1", decision: "approve" });
    await next.store.answer({ id: "a1", decision: "reject" });
    expect((await next.run(0)).request.answers).toEqual([{ id: "a1", decision: "approve", values: { n: 1 } }]);
    expect(JSON.stringify([...next.kept.stored.values()])).toContain('"approve"');
    expect(next.runs).toHaveLength(1);
  });

  test("never runs an action by itself: a finished one stays so, and an unanswered one waits for the reader", async () => {
    const storage = memoryStorage();
    const call = (id) => part("action", { id, name: "set_filter", input: id });
    const hangs = { name: "set_filter", run: ({ input }) => (input === "f1" ? "ok" : new Promise(() => {})) };
    const tab = await openTab(storage, {}, { actions: [hangs] });
    await tab.ask("Go", call("f1"), call("f2"), end());
    const run = vi.fn();
    const next = await reload(storage, tab, '"output":"ok"', {}, { actions: [{ ...hangs, run }] });
    expect([run.mock.calls, next.store.getState().runningActions]).toEqual([[], []]);
    void next.store.answer({ id: "f1", decision: "approve" });
    void next.store.answer({ id: "f2", decision: "approve" });
    expect((await next.run(0)).request.answers.map(({ id }) => id)).toEqual(["f1", "f2"]);
    expect(run.mock.calls).toEqual([[{ input: "f2" }]]);
  });

  test("resumes a run from the cursor that was saved with its parts", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    await tab.ask("Go", { type: "status", text: "Pondering" }, { ...text("One "), cursor: "c1" });
    const next = await reload(storage, tab, '"c1"', { resume: true });
    expect((await next.run(0)).request.cursor).toBe("c1");
    await next.runs[0].emit(text("two"), end());
    expect(next.texts()).toEqual(["Go", "One two"]);
  });

  test("twice, with a backend that replays from the start, doubles no answer and no signal", async () => {
    const storage = memoryStorage();
    const onSignal = vi.fn();
    const settings = [{ resume: true }, { onSignal }];
    const events = [{ type: "start", reset: true }, { type: "signal", name: "refresh" }, text("m2")];
    const tab = await openTab(storage, ...settings);
    await tab.ask("A", text("m1"), end());
    await tab.ask("B", ...events);
    const second = await reload(storage, tab, '"m2"', ...settings);
    await (await second.run(0)).emit(...events, text("!"));
    const third = await reload(second.kept, second, "m2!", ...settings);
    await (await third.run(0)).emit(...events, text("!"), end());
    expect(third.texts()).toEqual(["A", "m1", "B", "m2!"]);
    expect(onSignal).toHaveBeenCalledTimes(1);
  });

  test("leaves a run that cannot be resumed disconnected, with no new request and no thinking line", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    await tab.ask("Go", step("Slow"), { type: "status", text: "Pondering" });
    const next = await reload(storage, tab, "Slow");
    await expect.poll(next.last).toMatchObject({ status: "disconnected", parts: [{ status: "stopped" }] });
    expect(next.runs).toEqual([]);
    expect(JSON.stringify(storage.saves)).not.toContain("Pondering");
  });

  test("keeps a draft for 24 hours, then drops it from the storage even if its thread is not opened", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    await tab.ask("Go", { type: "draft", text: "Rough" }, end());
    expect(kinds((await reload(storage, tab, '"done"')).last())).toEqual(["draft"]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 24 * 3_600_000 });
    const { kept } = await reload(storage, tab, "Rough", {}, { threadId: "other" });
    await expect.poll(() => JSON.stringify([...kept.stored.values()])).not.toContain("Rough");
  });
});

test("tokens are saved in batches, without the earlier messages or the table before them", async () => {
  const storage = memoryStorage();
  const tab = await openTab(storage);
  await tab.ask("Earlier", text("Settled"), end());
  const run = await tab.ask("Go", part("table", { rows: [["Bulk"]] }));
  await isStored(storage, idOf(tab), "Bulk");
  storage.saves.length = 0;
  for (let count = 0; count < 100; count++) await run.emit(text("x"));
  await run.emit(text("Finish"), end());
  await isStored(storage, idOf(tab), "Finish");
  expect(storage.saves.length).toBeLessThan(50);
  expect(JSON.stringify(storage.saves)).not.toMatch(/Bulk|Settled|Earlier/);
});

describe("threads", () => {
  test.each([
    ["with", memoryStorage],
    ["without", () => undefined],
  ])("%s a storage, a run goes on out of view and never leaks into another thread", async (_, make) => {
    const tab = await openTab(make());
    const run = await tab.ask("A", text("One "));
    const id = idOf(tab);
    await tab.store.newThread();
    await tab.ask("B", text("Bee"), end());
    await run.emit(text("two"), end());
    expect(tab.texts()).toEqual(["B", "Bee"]);
    await tab.store.openThread({ id });
    expect([tab.texts(), tab.last().status]).toEqual([["A", "One two"], "done"]);
  });

  test("are listed newest first with their status, and can be renamed, read and deleted out of view", async () => {
    const storage = memoryStorage();
    const tab = await openTab(storage);
    const { store } = tab;
    await tab.ask("  Old\nquestion ", part("approval"), end());
    const id = idOf(tab);
    await isStored(storage, id, "waiting");
    await store.newThread();
    expect(titles(tab)).toEqual(["Old question"]);
    const run = await tab.ask("New");
    expect(store.getState().threads.map(({ status }) => status)).toEqual(["running", "waiting"]);
    await store.renameThread({ id, title: "Named" });
    expect(titles(await reload(storage, tab, "New"))).toEqual(["New", "Named"]);
    expect(await store.readThread({ id })).toHaveLength(2);
    await store.deleteThread({ id: idOf(tab) });
    await run.emit(text("Late"));
    expect([run.signal.aborted, tab.texts(), titles(tab)]).toEqual([true, [], ["Named"]]);
    expect([...storage.stored.keys()]).toEqual([id]);
  });
});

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
    const tab = await openTab({ name: "broken", list: broken, load: broken, save: broken, remove: broken });
    await tab.ask("One", text("Done"), end());
    expect([tab.texts(), tab.store.getState().storageProblem]).toEqual([["One", "Done"], "unavailable"]);
    expect(tab.errors).toHaveLength(1);
  });

  test("after it has saved loses nothing and doubles nothing", async () => {
    const storage = memoryStorage({ watch: false });
    const { save } = storage;
    const tab = await openTab(storage);
    vi.spyOn(storage, "save").mockImplementationOnce((change) => save(change).then(() => Promise.reject(new Error())));
    const run = await tab.ask("One");
    await expect.poll(() => tab.errors).toHaveLength(1);
    await run.emit(text("Done"), end());
    expect((await reload(storage, tab, '"done"')).texts()).toEqual(["One", "Done"]);
  });
});

describe.each([
  ["that hear of each other", true],
  ["that do not", false],
])("two tabs %s", (_, watch) => {
  async function pair(...events) {
    const storage = memoryStorage({ watch });
    const run = vi.fn();
    const settings = [{}, { actions: [{ name: "wipe", approval: true, run }] }];
    const one = await openTab(storage, ...settings);
    await one.ask("Go", ...events, end());
    await isStored(storage, idOf(one), `"status":"${one.last().status}"`);
    const two = await openTab(storage, ...settings);
    const answers = () => [...one.runs, ...two.runs].flatMap(({ request }) => request.answers);
    return { storage, one, two, run, answers };
  }

  test("keep both questions when they ask at once", async () => {
    const { storage, one, two } = await pair(text("Hi"));
    await Promise.all([one.ask("Left", text("LL"), end()), two.ask("Right", text("RR"), end())]);
    await isStored(storage, idOf(one), "LL");
    const { store, texts } = await reload(storage, one, "RR");
    const versions = store.getState().branches[store.getState().messages[2].id].map((id) => {
      store.showBranch({ id });
      return texts().join();
    });
    expect(versions.sort()).toEqual(["Go,Hi,Left,LL", "Go,Hi,Right,RR"]);
  });

  test("send one answer to a request that both answer at once", async () => {
    const { one, two, answers } = await pair(part("approval", { id: "a1" }));
    void one.store.answer({ id: "a1", decision: "approve" });
    await two.store.answer({ id: "a1", decision: "reject" });
    await one.run(1);
    expect(answers()).toEqual([{ id: "a1", decision: "approve" }]);
    expect(two.last().parts[0].answer.decision).toBe("approve");
  });

  test("run an action once", async () => {
    const { one, two, run } = await pair(part("action", { id: "w", name: "wipe" }));
    void one.store.answer({ id: "w", decision: "approve" });
    await two.store.answer({ id: "w", decision: "approve" });
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("each answer one of two requests, which go together", async () => {
    const { one, two, answers } = await pair(part("approval", { id: "a1" }), part("approval", { id: "a2" }));
    void one.store.answer({ id: "a1", decision: "approve" });
    void two.store.answer({ id: "a2", decision: "reject" });
    await expect.poll(() => answers().map(({ id }) => id)).toEqual(["a1", "a2"]);
  });

  test("do not cancel, by a new question, what the other has approved", async () => {
    const { one, two, answers } = await pair(part("approval", { id: "a1" }));
    void one.store.answer({ id: "a1", decision: "approve" });
    await (await one.run(1)).emit(end());
    await two.ask("Never mind");
    expect(answers()).toEqual([{ id: "a1", decision: "approve" }]);
  });

  test("do not apply an old answer to a new request with the same id", async () => {
    const { storage, one, two, answers } = await pair(part("approval", { id: "a1", values: 1 }));
    const seen = two.last().parts[0].id;
    void one.store.answer({ id: "a1", decision: "reject" });
    const late = two.store.answer({ id: seen, decision: "approve" });
    await (await one.run(1)).emit(part("approval", { id: "a1", values: 999 }), end());
    await isStored(storage, idOf(one), '"values":999');
    await late;
    expect(answers()).toHaveLength(1);
  });

  test("keep their own typing", async () => {
    const { storage, one, two } = await pair(text("Hi"));
    one.store.setComposer({ text: "Mine" });
    await isStored(storage, idOf(one), "Mine");
    two.store.setComposer({ text: "Yours" });
    await isStored(storage, idOf(one), "Yours");
    expect([one, two].map(({ store }) => store.getState().composerText)).toEqual(["Mine", "Yours"]);
  });

  test("keep a thread that one deletes while the other writes to it", async () => {
    const { storage, one, two } = await pair(text("Hi"));
    const run = await two.ask("More");
    await one.store.deleteThread({ id: idOf(one) });
    await run.emit(text("Kept"), end());
    expect((await reload(storage, two, "Kept")).texts()).toEqual(["Go", "Hi", "More", "Kept"]);
  });
});
