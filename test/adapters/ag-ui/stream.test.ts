import { messageText } from "agentpane/core";
import { describe, expect, test } from "vitest";
import { ofKind, outline } from "../backend.js";
import {
  activity,
  ask,
  call,
  finished,
  interrupted,
  OK,
  result,
  run,
  STARTED,
  say,
  snapshot,
  think,
} from "./samples.js";

describe("tools", () => {
  test("the host's actions are client tools, whose results return as tool messages", async () => {
    const actions = [{ name: "set_filter", description: "Filters", run: ({ input }) => ({ now: input.region }) }];
    const reply = run(call("c0", "unreported", "{ }"), call("c1", "set_filter", '{"region":"APAC"}'));
    const { last, bodies } = await ask([reply, OK], {
      actions,
      context: () => ({ page: "Sales" }),
      adapter: { body: { effort: "low" } },
    });
    expect(bodies[0]).toMatchObject({
      tools: [{ name: "set_filter" }],
      context: [{ value: '{"page":"Sales"}' }],
      forwardedProps: { effort: "low" },
    });
    expect(bodies[1].messages.at(-1)).toMatchObject({ role: "tool", toolCallId: "c1", content: '{"now":"APAC"}' });
    expect([ofKind(last(), "action").length, last().status, bodies.length]).toEqual([1, "done", 2]);
  });

  test("a result becomes the host's parts, and a function that throws costs only those", async () => {
    const toolParts = ({ output }) => ({ kind: "table", rows: output.rows.slice() });
    const reply = run(
      call("c1", "sql", "{ }"),
      result("c1", '{"rows":[["007"]]}'),
      call("c1", "sql", "{ }"),
      result("c1", "none"),
    );
    const { last } = await ask([reply], { adapter: { toolParts } });
    expect(last().parts).toMatchObject([
      { kind: "step" },
      { kind: "table", rows: [["007"]] },
      { kind: "step", output: "none" },
      { kind: "notice", code: "unreadable", text: expect.stringMatching(/^sql: .*slice/) },
    ]);
  });

  test("attachments go as content parts", async () => {
    const { store, bodies } = await ask([OK, OK]);
    await store.send({ text: "See", attachments: [{ name: "a.png", mediaType: "image/png", base64: "AAAA" }] });
    expect(bodies[1].messages.at(-1).content).toMatchObject([
      { text: "See" },
      { type: "image", source: { type: "data", value: "AAAA" } },
    ]);
  });
});

describe("the stream", () => {
  const chunk = (subagentRunId, delta, messageId) => ({ type: "TEXT_MESSAGE_CHUNK", subagentRunId, delta, messageId });

  test("parallel sub-agents speak under their own steps, never in the answer", async () => {
    const { last } = await ask([
      run(
        { type: "SUBAGENT_STARTED", subagentRunId: "x", name: "Pricing" },
        { type: "SUBAGENT_STARTED", subagentRunId: "y", name: "Stock", parentSubagentRunId: "x" },
        [chunk("x", "Up ", "mx"), chunk("y", "Low ", "my"), chunk("x", "3%"), chunk("y", "again")],
        { type: "SUBAGENT_ERROR", subagentRunId: "y", message: "Timed out" },
        { type: "SUBAGENT_FINISHED", subagentRunId: "x" },
        say("a", "Reorder."),
      ),
    ]);
    const [pricing, stock] = ofKind(last(), "step");
    expect([pricing.status, stock]).toMatchObject([
      "done",
      { status: "failed", parentId: pricing.id, output: "Timed out" },
    ]);
    expect(ofKind(last(), "reasoning")).toMatchObject([
      { text: "Up 3%", parentId: pricing.id },
      { text: "Low again", parentId: stock.id },
    ]);
    expect(messageText(last())).toBe("Reorder.");
  });

  test("a message taken up again after a tool reads in order, and goes back as one", async () => {
    const { store, last, bodies } = await ask([
      run(say("a", "One. "), call("c", "t", "{ }", { parentMessageId: "a" }), result("c", "x"), say("a", "Two.")),
      OK,
    ]);
    expect(outline(last())).toEqual(["text: One. ", "step: t (done)", "text: Two."]);
    await store.send({ text: "More" });
    expect(bodies[1].messages.slice(1, -1)).toMatchObject([{ id: "a", content: "One. Two." }, { role: "tool" }]);
  });

  test("the thinking events of 0.x are reasoning", async () => {
    const thinking = ["START", "CONTENT", "END"].map((stage) => ({
      type: `THINKING_TEXT_MESSAGE_${stage}`,
      delta: stage === "CONTENT" ? "Hm." : undefined,
    }));
    const { last } = await ask([
      [STARTED, { type: "THINKING_START", title: "Planning" }, ...thinking, ...say("a", "Yes."), finished()],
    ]);
    expect([outline(last()), last().traces[0].title]).toEqual([["reasoning: Hm.", "text: Yes."], "Planning"]);
  });

  test("a snapshot replaces, adds and drops, and keeps what the server does not store", async () => {
    const reply = ({ messages }) =>
      run(
        [
          ...think("r", "Hm."),
          ...say("a", "Draft"),
          ...say("b", "Dropped"),
          ...say("streamed", "Same"),
          activity("t", "table", { title: "T" }),
        ],
        snapshot(
          ...messages,
          { id: "s", role: "system", content: "Secret" },
          { id: "a", role: "assistant", content: "Final" },
          { id: "stored", role: "assistant", content: "Same" },
          {
            id: "c",
            role: "assistant",
            toolCalls: [{ id: "c1", type: "function", function: { name: "sql", arguments: "{}" } }],
          },
          { id: "d", role: "tool", toolCallId: "c1", content: "", error: "No such table" },
        ),
      )();
    const { store, last, bodies } = await ask([run(say("old", "Earlier")), reply, OK]);
    await store.send({ text: "Again" });
    expect(outline(last())).toEqual(["reasoning: Hm.", "text: Final", "text: Same", "table: T", "step: sql (failed)"]);
    await store.send({ text: "More" });
    expect(bodies[2].messages.slice(3, -1).map(({ id }) => id)).toEqual(["r", "a", "stored", "c", "d"]);
  });

  test("a patch that cannot apply is skipped whole, and the run goes on", async () => {
    const patch = [
      { op: "add", path: "/b", value: 2 },
      { op: "test", path: "/a", value: 9 },
    ];
    const { last, errors } = await ask([
      run({ type: "STATE_SNAPSHOT", snapshot: { a: 1 } }, { type: "STATE_DELTA", delta: patch }, say("a", "On.")),
    ]);
    expect([last().state, last().status, errors.length]).toEqual([{ a: 1 }, "done", 1]);
  });

  test("activities overwrite in place, and other types are the host's own kinds", async () => {
    const { last } = await ask([
      run(
        activity("g", "graph", { title: "Old", nodes: [{ id: 1 }] }),
        activity("o", "acme.order", { id: 88, kind: "rush" }),
        activity("g", "graph", { title: "New", nodes: [] }),
        activity("g", "graph", { title: "Ignored" }, { replace: false }),
        activity("x", "action", { name: "wipe" }),
      ),
    ]);
    expect(last().parts).toMatchObject([
      { kind: "graph", title: "New" },
      { kind: "acme.order", data: { id: 88, kind: "rush" } },
      { kind: "data-action" },
    ]);
  });

  test("a later run of the turn can patch the rows of an activity", async () => {
    const patch = [{ op: "add", path: "/rows/-", value: [2] }];
    const { store, last } = await ask([
      run(activity("t", "table", { title: "T", rows: [[1]] }), interrupted({ id: "i", reason: "confirmation" })),
      run({ type: "ACTIVITY_DELTA", messageId: "t", activityType: "table", patch }),
    ]);
    await store.answer({ id: "i", decision: "approve" });
    expect(ofKind(last(), "table")).toMatchObject([{ title: "T", rows: [[1], [2]] }]);
  });

  test("custom events are signals, and usage adds up over the runs of a response", async () => {
    const signals = [];
    const usage = [{ inputTokens: 10, outputTokens: 1 }];
    const reply = run(
      say("a", "One"),
      finished({ usage }),
      STARTED,
      { type: "CUSTOM", name: "refresh", value: 1 },
      finished({ usage }),
    );
    const { last } = await ask([reply], { onSignal: ({ name, data }) => signals.push([name, data]) });
    expect([signals, last().usage]).toEqual([[["refresh", 1]], { inputTokens: 20, outputTokens: 2 }]);
  });

  test.each([
    ["an error after the run has finished", [finished(), { type: "RUN_ERROR", message: "Late" }], "failed"],
    ["an error before it", [{ type: "RUN_ERROR", message: "Early" }, finished()], "failed"],
    ["a second run that never finishes", [finished(), STARTED], "disconnected"],
    ["a cancelled run", [finished({ outcome: { type: "cancelled" } })], "stopped"],
  ])("%s is not a success", async (_, events, status) => {
    expect((await ask([[STARTED, ...events]])).last().status).toBe(status);
  });

  test("an event that is not JSON leaves a notice and costs nothing else", async () => {
    const { last } = await ask([[STARTED, '{"type":"TEXT_', ...say("a", "Kept"), finished()]]);
    expect(last().parts).toMatchObject([{ code: "unreadable" }, { text: "Kept" }]);
  });
});
