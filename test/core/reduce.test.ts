import { messageFlow, messageSources, messageText, openRequests, reduce } from "agentpane/core";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/core/limits.js";
import { end, kinds, part, play, reasoning, step, text } from "../support/events.js";

const shape = (message) =>
  messageFlow(message).map((item) => item.trace?.parts.map(({ kind }) => kind) ?? item.part.kind);
const statuses = (message) => message.parts.filter(({ kind }) => kind === "step").map(({ status }) => status);

describe("text", () => {
  test("a text and an end are a whole answer", () => {
    expect(play([text("Hi"), end()])).toMatchObject({ status: "done", parts: [{ kind: "text", text: "Hi" }] });
  });

  test("an element sits between the text before and after it, and what is outside the flow splits nothing", () => {
    const message = play([text("a"), part("source"), part("native"), text("b"), part("table"), text("c")]);
    expect(shape(message)).toEqual(["text", "table", "text"]);
    expect(messageText(message)).toBe("ab\n\nc");
    expect(messageSources(message)).toHaveLength(1);
  });

  test("text with an id goes to that part, even where another kind has the same id", () => {
    const message = play([
      reasoning("r", { id: "0" }),
      text("a", { id: "0" }),
      text("x", { id: "1" }),
      text("b", { id: 0 }),
    ]);
    expect(message.parts.map((each) => each.text)).toEqual(["r", "ab", "x"]);
    expect(new Set(message.parts.map(({ id }) => id)).size).toBe(3);
  });

  test("the words of parallel sub-agents stay under their steps and out of the answer", () => {
    const agents = ["a", "b"].map((id) => step(id, { id, status: "running" }));
    const words = [
      text("1", { parentId: "a" }),
      text("2", { parentId: "b" }),
      text("An"),
      text("3", { parentId: "a" }),
    ];
    const message = play([...agents, ...words, step("late", { parentId: "b" }), text("swer")]);
    expect(messageText(message)).toBe("Answer");
    expect(message.parts.filter(({ kind }) => kind === "reasoning")).toMatchObject([
      { parentId: "a", text: "13" },
      { parentId: "b", text: "2" },
    ]);
  });
});

describe("the trace", () => {
  test("the thinking line is replaced, and gives way to the trace", () => {
    const thinking = play([
      { type: "status", text: "One" },
      { type: "status", text: "Two" },
    ]);
    expect(thinking.statusText).toBe("Two");
    expect(reduce(thinking, step("Query")).statusText).toBeUndefined();
  });

  test("the first title wins", () => {
    const message = play([step("a"), { type: "trace", title: "First" }, { type: "trace", title: "Second" }]);
    expect(messageFlow(message)[0].trace.title).toBe("First");
  });

  test("empty text leaves it open, answer text closes it, and later steps open another", () => {
    const working = play([reasoning("r"), step("a"), text("")]);
    expect(messageFlow(working)[0].trace.endedAt).toBeUndefined();
    const message = play([text("Hi", { at: 9 }), step("b")], working);
    expect(shape(message)).toEqual([["reasoning", "step"], "text", ["step"]]);
    expect(message.traces.map(({ endedAt }) => endedAt)).toEqual([9, undefined]);
  });

  test("reasoning after an explicit end of the trace starts a new one", () => {
    expect(shape(play([reasoning("a"), { type: "trace", done: true }, reasoning("b")]))).toEqual([
      ["reasoning"],
      ["reasoning"],
    ]);
  });

  test("an element among steps goes below the trace without splitting it", () => {
    expect(shape(play([step("a"), part("table"), step("b")]))).toEqual([["step", "step"], "table"]);
  });

  test("a step with no status is done when the next thing arrives, unless that is its child", () => {
    const nested = play([{ ...step("a", { id: "a" }), at: 100 }, step("child", { parentId: "a" })]);
    expect(statuses(nested)).toEqual(["running", "running"]);
    const message = reduce(nested, { ...step("b"), at: 350 });
    expect(statuses(message)).toEqual(["done", "done", "running"]);
    expect(message.parts[0]).toMatchObject({ startedAt: 100, endedAt: 350 });
  });

  test('a step whose status is "error" has failed', () => {
    expect(statuses(play([step("a", { status: "error" }), end()]))).toEqual(["failed"]);
  });

  test("an update merges into its step in place, and null means absent", () => {
    const update = { type: "part", part: { id: "a", title: null, status: "FAILED", output: { rows: null } } };
    const message = play([step("Query", { id: "a", status: "running" }), step("b"), update]);
    expect(message.parts[0]).toMatchObject({ title: "Query", status: "failed", output: { rows: null } });
  });

  test.each(["2031-03-01T10:00:00.250000", "2031-03-01 10:00:00.25Z", "2031-03-01T12:00:00.250+02:00"])(
    "the time %s is read the same in every zone",
    (startedAt) =>
      expect(play([step("a", { startedAt })]).parts[0].startedAt).toBe(Date.UTC(2031, 2, 1, 10, 0, 0, 250)),
  );
});

describe("the draft", () => {
  const drafting = play([
    { type: "draft", title: "Writing", text: "One " },
    step("late"),
    { type: "draft", title: "Ignored", text: "two" },
  ]);

  test("is the last item of its trace, and keeps its first settings", () => {
    expect(messageFlow(drafting)[0].trace.parts).toMatchObject([
      { kind: "step" },
      { title: "Writing", text: "One two" },
    ]);
  });

  test("is removed whole by the answer", () => expect(kinds(reduce(drafting, text("A")))).toEqual(["step", "text"]));

  test("stays when no answer comes", () => expect(kinds(reduce(drafting, end()))).toContain("draft"));
});

describe("the end of a run", () => {
  const working = [step("a", { status: "running" }), step("b", { status: "pending" })];

  test.each([
    [undefined, "done", ["done", "skipped"]],
    ["stopped", "stopped", ["stopped", "skipped"]],
    ["failed", "failed", ["stopped", "skipped"]],
    ["exploded", "failed", ["stopped", "skipped"]],
  ])("outcome %s leaves nothing spinning", (outcome, status, steps) => {
    const message = play([...working, end({ outcome })]);
    expect([message.status, statuses(message)]).toEqual([status, steps]);
  });

  test("an open request makes it waiting, along with the step that asked", () => {
    const message = play([step("Refund", { id: "s" }), part("approval", { stepId: "s" }), end()]);
    expect([message.status, statuses(message), openRequests(message).length]).toEqual(["waiting", ["waiting"], 1]);
  });

  test("an error may be text, and implies failure", () => {
    expect(play([end({ error: "No disk" })])).toMatchObject({ status: "failed", error: { message: "No disk" } });
  });

  test("events after it change nothing", () => {
    const message = play([text("a"), end()]);
    expect(play([text("b"), end({ error: "late" })], message)).toBe(message);
  });

  test("usage adds up over the runs of a message", () => {
    const first = play([part("approval"), end({ usage: { calls: 2, cost: 0.5 } })]);
    expect(play([{ type: "start" }, end({ usage: { calls: 1 } })], first).usage).toEqual({ calls: 3, cost: 0.5 });
  });

  test("a reset drops what this run sent, and undoes its changes to earlier parts", () => {
    const first = play([text("a", { id: "t" }), part("approval"), end()]);
    const run = [text("b", { id: "t" }), step("s"), { type: "meta", meta: { n: 1 } }];
    const reset = play([...run, { type: "start", reset: true }], first);
    expect([reset.parts, reset.meta]).toEqual([first.parts, {}]);
  });
});

describe("other events", () => {
  test("metadata merges, later keys winning", () => {
    expect(
      play([
        { type: "meta", meta: { a: 1, b: 1 } },
        { type: "meta", meta: { b: 2 } },
      ]).meta,
    ).toEqual({ a: 1, b: 2 });
  });

  test("state is replaced or patched, and a patch that cannot apply is skipped whole", () => {
    const add = { op: "add", path: "/list/-", value: 2 };
    const message = play([
      { type: "state", state: { list: [1] } },
      { type: "state", patch: [add] },
      { type: "state", patch: [add, { op: "add", path: "/no/such/path", value: 1 }] },
      { type: "state", patch: [{ op: "add", path: "/__proto__", value: { polluted: true } }] },
    ]);
    expect(message.state).toStrictEqual({ list: [1, 2] });
  });

  test("remove drops one part and keeps the identity of the rest", () => {
    const before = play([part("table", { id: "t" }), text("a")]);
    expect(reduce(before, { type: "remove", id: "t" }).parts[0]).toBe(before.parts[1]);
  });

  test("a part of an unknown kind is kept as it came", () => {
    expect(play([part("acme.order", { status: 7, rows: null })]).parts[0]).toMatchObject({ status: 7, rows: null });
  });

  test("an agent cannot answer its own request", () => {
    expect(openRequests(play([part("approval", { answer: { decision: "approve" } })]))).toHaveLength(1);
  });

  test("pandas' split form is a table", () => {
    expect(play([part("table", { columns: ["a"], index: [0], data: [[1]] })]).parts[0].rows).toEqual([[1]]);
  });

  test("numbers that JSON lacks are kept exactly", () => {
    expect(play([part("table", { rows: [[7300000000000000123n, Number.NaN]] })]).parts[0].rows).toEqual([
      [{ $number: "7300000000000000123" }, { $number: "NaN" }],
    ]);
  });
});

describe("bad input", () => {
  test.each([null, 7, "text", [], {}, { type: "later" }, { type: "text" }, { type: "part", part: { id: "orphan" } }])(
    "%j costs no other content",
    (bad) => expect(play([text("a"), bad, text("b")]).parts).toMatchObject([{ text: "ab" }]),
  );

  test("content of the wrong type becomes a notice, not an empty view", () => {
    expect(play([part("table", { rows: "a,b" })]).parts).toMatchObject([{ kind: "notice", code: "unreadable" }]);
  });

  const cycle = {};
  cycle.self = cycle;
  test.each([
    ["nesting", () => step("a", { input: cycle })],
    ["rows", () => part("table", { rows: Array(limits.rows + 1).fill(0) })],
    ["nodes", () => part("graph", { nodes: Array(limits.nodes + 1).fill(0) })],
    ["fileSize", () => part("file", { text: "x".repeat(limits.fileSize + 1) })],
    ["textSize", () => text("x".repeat(limits.textSize))],
  ])("past the %s limit, a notice names it and the rest stays", (limit, event) => {
    expect(play([text("a"), event()]).parts).toMatchObject([{ text: "a" }, { kind: "notice", limit }]);
  });

  test("past the parts limit there is one notice, however many more come", () => {
    const full = {
      ...play([]),
      id: "m",
      parts: Array.from({ length: limits.parts }, (_, id) => ({ id: `${id}`, kind: "x" })),
    };
    expect(play([step("a"), step("b")], full).parts.slice(limits.parts)).toMatchObject([{ limit: "parts" }]);
  });
});
