import { createChatStore, messageText, replay } from "agentpane/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { chat, end, kinds, manual, part, step, text } from "../support/events.js";

const tick = () => new Promise((resolve) => setTimeout(resolve));

async function asked(extra, options) {
  const { runs, transport } = manual(extra);
  const made = chat(transport, options);
  void made.store.send({ text: "Question" });
  await tick();
  return { runs, ...made };
}

describe("a run", () => {
  test("carries the history, the context and the latest state", async () => {
    let page = "first";
    const { store, runs } = await asked({}, { context: async () => ({ page }) });
    await runs[0].emit({ type: "state", state: { n: 1 } }, { type: "meta", meta: { k: 2 } }, text("A"), end());
    page = "second";
    void store.send({ text: "Next" });
    await tick();
    expect(runs[1].request).toMatchObject({
      context: { page: "second" },
      state: { n: 1 },
      messages: [{ text: "Question" }, { text: "A", meta: { k: 2 } }, { text: "Next" }],
    });
  });

  test("of 8,000 instant events loses no text, notifies once and leaves old messages alone", async () => {
    const messages = Array.from({ length: 150 }, (_, n) => ({
      id: `${n}`,
      role: "user",
      parentId: n ? `${n - 1}` : null,
      meta: {},
      parts: [],
    }));
    // On a slow machine the page would be given a turn part of the way through.
    const clock = vi.spyOn(Date, "now").mockReturnValue(1e12);
    onTestFinished(() => clock.mockRestore());
    const { store, last } = chat(replay([...Array(8000).fill(text("x")), end()]), { messages });
    const old = store.getState().messages[149];
    const listener = vi.fn();
    store.subscribe(listener);
    await store.send({ text: "Go" });
    await vi.waitFor(() => expect(listener).toHaveBeenCalled());
    expect(listener).toHaveBeenCalledTimes(1);
    expect(messageText(last())).toHaveLength(8000);
    expect(store.getState().messages[149]).toBe(old);
  });

  test("notifies in a tab that draws no frames", async () => {
    vi.stubGlobal("requestAnimationFrame", () => 1).stubGlobal("cancelAnimationFrame", () => {});
    const { store, last } = chat(replay([text("A"), end()]));
    const seen = new Promise((resolve) => store.subscribe(() => resolve(last().status)));
    await store.send({ text: "Go" });
    expect(await seen).toBe("done");
    vi.unstubAllGlobals();
  });

  test("that closes with no end is disconnected, and keeps what arrived", async () => {
    const { store, last, errors } = chat(replay([step("a"), text("Net total: 12")]));
    await store.send({ text: "Go" });
    expect(last()).toMatchObject({ status: "disconnected", parts: [{ status: "done" }, { text: "Net total: 12" }] });
    expect(errors).toMatchObject([{ source: "run", code: "cut" }]);
  });

  test("whose transport throws is failed", async () => {
    const { store, last } = chat({ run: () => JSON.parse("{") });
    await store.send({ text: "Go" });
    expect(last()).toMatchObject({ status: "failed", error: { message: expect.stringContaining("JSON") } });
  });

  test("reports a bad event to the host and goes on", async () => {
    const { store, last, errors } = chat(replay([{ type: "txet" }, text("A"), end()]));
    await store.send({ text: "Go" });
    expect(last().status).toBe("done");
    expect(errors).toMatchObject([
      { source: "event", message: expect.stringContaining('type "txet"'), cause: { type: "txet" } },
    ]);
  });

  test("stops at once, even when resumed and its transport ignores the abort", async () => {
    const cancel = vi.fn();
    const { store, runs, last } = await asked({ resume: true, cancel });
    await runs[0].emit({ type: "start", runId: "theirs" }, text("A"));
    await runs[0].close();
    const retried = store.retry();
    await tick();
    await runs[1].emit(step("Slow", { status: "running" }));
    store.stop();
    expect(last()).toMatchObject({ status: "stopped", parts: [{ text: "A" }, { status: "stopped" }] });
    await retried;
    await runs[1].emit(text("late"));
    expect(messageText(last())).toBe("A");
    expect(cancel).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ runId: "theirs" }));
  });

  test("that was cut is cancelled on the backend when the reader asks something else", async () => {
    const cancel = vi.fn();
    const { store, runs } = await asked({ cancel });
    await runs[0].emit({ type: "start", runId: "theirs" }, text("A"));
    await runs[0].close();
    expect(cancel).not.toHaveBeenCalled();
    void store.send({ text: "Next" });
    expect(cancel).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ runId: "theirs" }));
  });
});

describe("retry", () => {
  test("resumes from the cursor, with the steps running again", async () => {
    const { store, runs, last } = await asked({ resume: true });
    await runs[0].emit({ ...step("a"), cursor: "7" });
    await runs[0].close();
    void store.retry();
    await tick();
    expect(runs[1].request.cursor).toBe("7");
    expect(last().parts[0].status).toBe("running");
    await runs[1].emit(step("b"), end());
    expect(last()).toMatchObject({ status: "done", traces: [{}], parts: [{ status: "done" }, { status: "done" }] });
  });

  test("of a stream that replays from its start, twice, doubles no text and no signal", async () => {
    const onSignal = vi.fn();
    const { store, runs, last } = await asked({ resume: true }, { onSignal });
    const events = [{ type: "start", reset: true }, { type: "signal", name: "refresh" }, text("Once")];
    for (const index of [0, 1]) {
      await runs[index].emit(...events);
      await runs[index].close();
      void store.retry();
      await tick();
    }
    await runs[2].emit(...events, { type: "signal", name: "refresh" }, end());
    expect(messageText(last())).toBe("Once");
    expect(onSignal).toHaveBeenCalledTimes(2);
  });

  test("of a replayed answer leaves the one before it as it was", async () => {
    const { store, runs } = await asked({ resume: true });
    await runs[0].emit(text("First"), end());
    const first = store.getState().messages[1];
    void store.send({ text: "Next" });
    for (const index of [1, 2, 3]) {
      await tick();
      await runs[index].emit({ type: "start", reset: true }, text("Second"));
      await runs[index].close();
      if (index < 3) void store.retry();
    }
    expect(store.getState().messages[1]).toBe(first);
    expect(store.getState().messages.map(messageText)).toEqual(["Question", "First", "Next", "Second"]);
  });

  test("and an edit tell the transport which message they replace", async () => {
    const { store, runs } = await asked();
    await runs[0].emit(text("First"), end());
    const [question, answer] = store.getState().messages;
    void store.retry();
    await tick();
    void store.edit({ id: question.id, text: "Again" });
    await tick();
    expect(runs.map(({ request }) => request.replaces?.id)).toEqual([undefined, answer.id, question.id]);
  });

  test("starts a new run when there is nothing to resume", async () => {
    const { store, runs, last } = await asked({ resume: () => [] });
    await runs[0].emit(text("Half"));
    await runs[0].close();
    void store.retry();
    await tick();
    await runs[1].emit(text("Whole"), end());
    expect(messageText(last())).toBe("Whole");
  });

  test("of an empty failure replaces it, and of an answer makes a branch", async () => {
    const { store, runs, last } = await asked();
    await runs[0].emit(end({ error: "No" }));
    for (const [index, answer] of [
      [1, "One"],
      [2, "Two"],
    ]) {
      void store.retry();
      await tick();
      await runs[index].emit(text(answer), end());
    }
    const { messages, branches } = store.getState();
    expect([messages.length, branches[last().id].length]).toEqual([2, 2]);
    store.showBranch({ id: branches[last().id][0] });
    expect(messageText(last())).toBe("One");
  });
});

test("editing a question branches, and the old branch comes back whole", async () => {
  const { store } = chat(replay(({ messages }) => [text(`Re: ${messages.at(-1).text}`), end()]));
  await store.send({ text: "A" });
  await store.send({ text: "B" });
  const { id } = store.getState().messages[0];
  await store.edit({ id, text: "C" });
  expect(store.getState().messages.map(messageText)).toEqual(["C", "Re: C"]);
  store.showBranch({ id });
  expect(store.getState().messages.map(messageText)).toEqual(["A", "Re: A", "B", "Re: B"]);
});

describe("requests", () => {
  const approvals = ["a1", "a2", "a3"].map((id) => part("approval", { id, values: { id } }));

  test("are answered in any order, once each, and sent together in the same message", async () => {
    const { store, runs, last } = await asked();
    await runs[0].emit(...approvals, end());
    const { id } = last();
    await store.answer({ id: "a2", decision: "reject", reason: "No" });
    await store.answer({ id: "a3", decision: "approve", values: { id: 9 } });
    await store.answer({ id: "a3", decision: "reject" });
    expect(runs).toHaveLength(1);
    void store.answer({ id: "a1", decision: "approve" });
    await tick();
    expect(runs[1].request.answers).toEqual([
      { id: "a2", decision: "reject", reason: "No" },
      { id: "a3", decision: "approve", values: { id: 9 } },
      { id: "a1", decision: "approve", values: { id: "a1" } },
    ]);
    await runs[1].emit(text("Done"), end());
    expect(last()).toMatchObject({ id, status: "done" });
  });

  test("go one by one where the transport takes them so", async () => {
    const { store, runs } = await asked({ capabilities: { answersOneByOne: true } });
    await runs[0].emit(...approvals, end());
    void store.answer({ id: "a2", decision: "approve" });
    await tick();
    await store.answer({ id: "a1", decision: "reject" });
    await runs[1].emit(end());
    expect(runs.map(({ request }) => request.answers.map(({ id }) => id))).toEqual([[], ["a2"], ["a1"]]);
  });

  test("once answered never change: the id used again asks anew, and is answered under that id", async () => {
    const { store, runs, last } = await asked();
    await runs[0].emit(approvals[0], end());
    void store.answer({ id: "a1", decision: "approve" });
    await tick();
    await runs[1].emit(part("approval", { id: "a1", values: "again" }), end());
    expect(last().parts.map(({ values }) => values)).toEqual([{ id: "a1" }, "again"]);
    void store.answer({ id: last().parts[1].id, decision: "approve" });
    await tick();
    expect(runs[2].request.answers).toEqual([{ id: "a1", decision: "approve", values: "again" }]);
  });

  test("are cancelled by a new question, which carries their answers", async () => {
    const { store, runs } = await asked();
    await runs[0].emit(...approvals.slice(0, 2), end());
    await store.answer({ id: "a2", decision: "reject" });
    void store.send({ text: "Never mind" });
    await tick();
    expect(runs[1].request.answers).toEqual([
      { id: "a2", decision: "reject" },
      { id: "a1", decision: "cancel" },
    ]);
    expect(store.getState().messages[1].status).toBe("done");
  });

  test("keep their edits through a failed send, which Retry repeats", async () => {
    const { store, runs, last } = await asked();
    await runs[0].emit(approvals[0], end());
    void store.answer({ id: "a1", decision: "approve", values: { id: "edited" } });
    await tick();
    await runs[1].emit(step("Half"), end({ error: "Down" }));
    void store.retry();
    await tick();
    expect(runs[2].request.answers).toEqual(runs[1].request.answers);
    expect(kinds(last())).toEqual(["approval"]);
  });

  test("for a sign-in never take values into the thread", async () => {
    const { store, runs } = await asked();
    await runs[0].emit(part("sign-in", { id: "s" }), end());
    void store.answer({ id: "s", decision: "approve", values: { password: "hunter2" } });
    await tick();
    expect(JSON.stringify([store.getState(), runs[1].request])).not.toContain("hunter2");
  });
});

describe("actions", () => {
  const call = (name) => part("action", { id: name, name, input: { n: 2 } });

  test("run by themselves, and their results and failures go to the agent", async () => {
    const actions = [
      { name: "double", description: "Doubles", run: async ({ input }) => input.n * 2 },
      { name: "broken", run: () => Promise.reject(new Error("No page")) },
    ];
    const { runs } = await asked({}, { actions });
    expect(runs[0].request.actions).toEqual([{ name: "double", description: "Doubles" }, { name: "broken" }]);
    await runs[0].emit(call("double"), call("broken"), call("missing"), end());
    expect(Object.fromEntries(runs[1].request.answers.map(({ id, output, reason }) => [id, output ?? reason]))).toEqual(
      {
        double: 4,
        broken: "No page",
        missing: 'The page has no action named "missing".',
      },
    );
  });

  test("behind approval wait for the reader, and run once on a double click", async () => {
    const run = vi.fn();
    const { store, runs } = await asked({}, { actions: [{ name: "wipe", approval: true, run }] });
    await runs[0].emit(call("wipe"), end());
    expect(run).not.toHaveBeenCalled();
    for (const _click of [1, 2]) void store.answer({ id: "wipe", decision: "approve" });
    await tick();
    expect([run.mock.calls.length, runs.length]).toEqual([1, 2]);
  });

  test("in an endless loop come to rest", async () => {
    const run = vi.fn();
    const { store, last } = chat(replay([call("again"), end()]), { actions: [{ name: "again", run }] });
    await store.send({ text: "Go" });
    expect([run.mock.calls.length, last().status]).toEqual([50, "waiting"]);
  });
});

test.each([
  [{ type: "table", rows: [] }, '{"type":"part","part":{"kind"'],
  [{ type: "part", id: "v", part: { kind: "acme.order" } }, 'goes inside "part"'],
  [{ type: "part", part: { id: "v", progress: 1 } }, 'no part "v" to update'],
  [step("Query", { status: "completed" }), "one of pending, running, waiting, done"],
  [text("No end follows"), "closed before the run's end event"],
])("a backend that sends %j is told what to write, in the console by default", async (event, fix) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await createChatStore({ transport: replay([event]) }).send({ text: "Go" });
  expect(warn.mock.calls[0][0]).toContain(fix);
  warn.mockRestore();
});
