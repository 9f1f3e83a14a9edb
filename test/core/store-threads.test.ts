import { messageText, replay } from "agentpane/core";
import { describe, expect, test, vi } from "vitest";
import { chat, end, part, text } from "../support/events.js";

describe("the transport's history", () => {
  const earlier = { id: "m1", role: "user", parentId: null, meta: {}, parts: [{ id: "t", kind: "text", text: "Old" }] };
  const withHistory = (history, options) => chat({ ...replay([text("Answer"), end()]), history }, options);

  test("is asked for once, at the first use, and comes before a question sent meanwhile", async () => {
    const history = vi.fn(async () => [earlier]);
    const { store } = withHistory(history, { threadId: "t1" });
    expect([store.getState().loading, history.mock.calls.length]).toEqual([true, 0]);
    await store.send({ text: "New" });
    expect(store.getState().messages.map(messageText)).toEqual(["Old", "New", "Answer"]);
    await store.newThread();
    expect(history.mock.calls.map(([thread]) => thread)).toEqual([{ threadId: "t1" }]);
  });

  test("that ends in mid-run is resumed", async () => {
    const cut = { ...earlier, role: "assistant", status: "disconnected", run: { id: "r1", startedAt: 0 } };
    const { store, last } = chat({ ...replay([]), history: async () => [cut], resume: () => [text("er"), end()] });
    store.subscribe(() => {});
    await expect.poll(last).toMatchObject({ status: "done", parts: [{ text: "Older" }] });
  });

  test("that ends in a running answer is resumed under its id, and a replay replaces it", async () => {
    const resume = vi.fn(() => [{ type: "start", reset: true }, text("Whole"), end()]);
    const history = async () => [{ ...earlier, role: "assistant", status: "running" }];
    const { store, last } = chat({ ...replay([]), history, resume });
    store.subscribe(() => {});
    await expect.poll(last).toMatchObject({ status: "done", parts: [{ text: "Whole" }] });
    expect(resume.mock.calls[0][0].runId).toBe("m1");
  });

  test("is not asked for when the thread has messages", async () => {
    const history = vi.fn();
    const { store } = withHistory(history, { messages: [earlier] });
    expect(store.getState().loading).toBe(false);
    await store.send({ text: "New" });
    expect(history).not.toHaveBeenCalled();
  });

  test("that fails is reported, and the chat goes on", async () => {
    const { store, errors, last } = withHistory(() => Promise.reject(new Error("Down")));
    await store.send({ text: "New" });
    expect([errors[0].message, last().status]).toEqual(["Down", "done"]);
  });

  test("that never comes is given up on", async () => {
    vi.useFakeTimers();
    const { store, errors } = withHistory(() => new Promise(() => {}));
    store.subscribe(() => {});
    await vi.advanceTimersByTimeAsync(30_000);
    vi.useRealTimers();
    expect([store.getState().loading, errors[0].message]).toEqual([false, "No reply in 30 seconds."]);
  });
});

describe("a request whose time has passed", () => {
  const expired = (id) => ({ id, decision: "cancel", reason: "expired" });
  async function asked(events, options) {
    const sent = [];
    const transport = replay(({ answers }) => (sent.push(...answers) ? [end()] : [...events, end()]));
    const { store } = chat(transport, options);
    await store.send({ text: "Go" });
    return { store, sent };
  }

  test("is cancelled as expired, whatever the answer", async () => {
    const { store, sent } = await asked([part("approval", { id: "a", values: 1, expiresAt: 1 })]);
    await store.answer({ id: "a", decision: "approve" });
    expect(sent).toEqual([expired("a")]);
  });

  test("does not hold back the answer to another", async () => {
    const { store, sent } = await asked([part("approval", { id: "a", expiresAt: 1 }), part("approval", { id: "b" })]);
    await store.answer({ id: "b", decision: "approve" });
    expect(sent).toEqual([{ id: "b", decision: "approve" }, expired("a")]);
  });

  test("does not run its action", async () => {
    const run = vi.fn();
    const { sent } = await asked([part("action", { id: "a", name: "go", expiresAt: 1 })], {
      actions: [{ name: "go", run }],
    });
    expect([sent, run.mock.calls]).toEqual([[expired("a")], []]);
  });
});

test("a host's message that holds a cycle is reported, and the others stay", () => {
  const meta = {};
  meta.self = meta;
  const said = (words) => ({ role: "user", parts: [{ kind: "text", text: words }] });
  const { store, errors } = chat(replay([]), { messages: [{ ...said("Lost"), meta }, said("Kept")] });
  expect(store.getState().messages.map(messageText)).toEqual(["Kept"]);
  expect(errors).toMatchObject([{ source: "host", message: expect.stringContaining("Message 0") }]);
});
