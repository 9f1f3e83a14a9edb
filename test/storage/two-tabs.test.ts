import { describe, expect, test, vi } from "vitest";
import { end, part, text } from "../support/events.js";
import { memoryStorage } from "./memory.js";
import { idOf, isStored, openTab, reload } from "./tabs.js";

describe.each([
  ["that hear of each other", false],
  ["that do not", true],
])("two tabs %s", (_, minimal) => {
  async function pair(...events) {
    const storage = memoryStorage({ minimal });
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

  test("keep what one asked after an empty answer that the other tries again", async () => {
    const { storage, one, two } = await pair();
    void one.store.send({ text: "Next" });
    void two.store.retry();
    await (await one.run(1)).emit(text("LL"), end());
    await (await two.run(0)).emit(text("RR"), end());
    await isStored(storage, idOf(one), "LL");
    const { store, texts } = await reload(storage, one, "RR");
    const versions = Object.keys(store.getState().branches).map((id) => {
      store.showBranch({ id });
      return texts().join();
    });
    expect(versions.sort()).toEqual(["Go,,Next,LL", "Go,RR"]);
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

  test("agree on the thread after one has tried an empty answer again, which removes a message", async () => {
    const { storage, one, two } = await pair(end({ error: "Busy" }));
    void one.store.retry();
    await (await one.run(1)).emit(text("Better"), end());
    await isStored(storage, idOf(one), "Better");
    await two.store.openThread({ id: idOf(one) });
    expect([two.texts(), two.store.getState().branches, two.errors]).toEqual([["Go", "Better"], {}, []]);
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
