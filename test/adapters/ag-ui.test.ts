import { HttpAgent } from "@ag-ui/client";
import { EventSchemas, RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { agUi } from "agentpane/ag-ui";
import { messageText, openRequests } from "agentpane/core";
import { describe, expect, test } from "vitest";
import { AgUiDecoder } from "../../src/adapters/ag-ui/decoder.js";
import { encodeRun } from "../../src/adapters/ag-ui/encoder.js";
import { serveFetch } from "../support/server.js";
import { continuing, converse, NO_HISTORY, ofKind, outline, stream } from "./backend.js";
import { conformance, FAILURE, fuzz, TOKENS } from "./conformance.js";

const STARTED = { type: "RUN_STARTED", threadId: "t", runId: "r" };
const finished = (more) => ({ type: "RUN_FINISHED", threadId: "t", runId: "r", ...more });
const interrupted = (...interrupts) => finished({ outcome: { type: "interrupt", interrupts } });
const say = (messageId, deltas, more) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant", ...more },
  ...[deltas].flat().map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta, ...more })),
  { type: "TEXT_MESSAGE_END", messageId, ...more },
];
const think = (messageId, delta) => [
  { type: "REASONING_START", messageId },
  { type: "REASONING_MESSAGE_START", messageId, role: "reasoning" },
  { type: "REASONING_MESSAGE_CONTENT", messageId, delta },
  { type: "REASONING_MESSAGE_END", messageId },
  { type: "REASONING_END", messageId },
];
const call = (toolCallId, toolCallName, args, more) => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName, ...more },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: args.slice(0, 3) },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: args.slice(3) },
  { type: "TOOL_CALL_END", toolCallId },
];
const result = (toolCallId, content) => ({
  type: "TOOL_CALL_RESULT",
  messageId: `${toolCallId}-result`,
  toolCallId,
  content,
});
const activity = (messageId, activityType, content, more) => ({
  type: "ACTIVITY_SNAPSHOT",
  messageId,
  activityType,
  content,
  ...more,
});
const snapshot = (...messages) => ({ type: "MESSAGES_SNAPSHOT", messages });

/** A reply from the official encoder, of events that the official schemas accept. */
function official(events) {
  const encoder = new EventEncoder();
  const body = events.map((event) => encoder.encode(EventSchemas.parse(event))).join("");
  return new Response(body, { headers: { "content-type": encoder.getContentType() } });
}

const run = (...events) => {
  const all = [STARTED, ...events.flat()];
  return () => official(all.at(-1).type.startsWith("RUN_") && all.length > 1 ? all : [...all, finished()]);
};
const ask = (replies, { adapter, ...options } = {}) =>
  converse((http) => agUi({ ...http, ...adapter }), replies, {
    check: (body) => RunAgentInputSchema.parse(body),
    ...options,
  });
const OK = run(say("ok", "Done."));

conformance({
  transport: agUi,
  backend: (scene) => async (request) => {
    RunAgentInputSchema.parse(await request.json());
    if (scene === "unknown")
      return stream([STARTED, { type: "HOLOGRAM", delta: "x" }, ...say("a", TOKENS, { tone: 1 }), finished()]);
    return scene === "error" ? official([{ type: "RUN_ERROR", message: FAILURE }]) : run(say("a", TOKENS))();
  },
});

const RICH = [
  ...think("r1", "Look it up."),
  { type: "REASONING_ENCRYPTED_VALUE", subtype: "message", entityId: "r1", encryptedValue: "sealed" },
  { type: "STATE_SNAPSHOT", snapshot: { filters: ["EMEA"] } },
  ...say("a1", ["Let me ", "check."]),
  { type: "STEP_STARTED", stepName: "query" },
  ...call("c1", "sql", '{"q": "SELECT 1"}', { parentMessageId: "a1" }),
  ...call("c2", "clock", "{ }", { parentMessageId: "a1" }),
  { type: "REASONING_ENCRYPTED_VALUE", subtype: "tool-call", entityId: "c1", encryptedValue: "signed" },
  result("c1", '[{"id": 7300000000000000123}]'),
  result("c2", "09.30"),
  { type: "STEP_FINISHED", stepName: "query" },
  { type: "STATE_DELTA", delta: [{ op: "add", path: "/filters/-", value: "APAC" }] },
  activity("t1", "table", { title: "Depots", rows: [[1]] }),
  {
    type: "ACTIVITY_DELTA",
    messageId: "t1",
    activityType: "table",
    patch: [{ op: "add", path: "/rows/-", value: [2] }],
  },
  { type: "TEXT_MESSAGE_CHUNK", messageId: "a2", delta: "Two " },
  { type: "TEXT_MESSAGE_CHUNK", delta: "depots." },
];

describe("beside the official client", () => {
  async function officialAfter(reply, resume) {
    let sent: unknown;
    const replies = [reply, OK];
    const url = await serveFetch(async (request) => {
      sent = await request.json();
      return replies.shift()();
    });
    const agent = new HttpAgent({ url, initialMessages: [{ id: "q", role: "user", content: "Hi" }] });
    await agent.runAgent();
    await agent.runAgent({ resume });
    return sent;
  }

  test("the history and state that go back are the same", async () => {
    const { store, last, bodies, errors } = await ask([run(RICH), OK]);
    expect(outline(last())).toEqual([
      "reasoning: Look it up.",
      "text: Let me check.",
      "step: query (done)",
      "step: sql (done)",
      "step: clock (done)",
      "table: Depots",
      "text: Two depots.",
    ]);
    expect(ofKind(last(), "table")[0].rows).toEqual([[1], [2]]);
    expect(ofKind(last(), "step").map(({ output }) => output)).toEqual([
      undefined,
      [{ id: { $number: "7300000000000000123" } }],
      "09.30",
    ]);
    expect(last().state).toEqual({ filters: ["EMEA", "APAC"] });
    await store.send({ text: "More" });
    const theirs = await officialAfter(run(RICH));
    expect(bodies[1].messages.slice(1, -1)).toEqual(theirs.messages.slice(1));
    expect([bodies[1].state, errors]).toEqual([theirs.state, []]);
  });

  test("an approval makes the round trip with its edits", async () => {
    const asks = run(
      call("c1", "refund", '{"amount":240}'),
      interrupted({ id: "i1", reason: "tool_call", toolCallId: "c1" }),
    );
    const seen = [];
    const toolParts = (given) => void seen.push(given);
    const { store, last, bodies } = await ask([asks, run(result("c1", "paid"), say("a", "Refunded."))], {
      adapter: { toolParts },
    });
    expect(last().status).toBe("waiting");
    expect(openRequests(last())).toMatchObject([{ id: "i1", tool: "refund", values: { amount: 240 }, editable: true }]);
    await store.answer({ id: "i1", decision: "approve", values: { amount: 200 } });

    expect(bodies[1].resume).toEqual([
      { interruptId: "i1", status: "resolved", payload: { approved: true, editedArgs: { amount: 200 } } },
    ]);
    expect(bodies[1].messages.slice(1)).toEqual((await officialAfter(asks, bodies[1].resume)).messages.slice(1));
    expect(ofKind(last(), "step")).toMatchObject([{ status: "done", input: { amount: 200 }, output: "paid" }]);
    expect(seen).toEqual([{ name: "refund", input: { amount: 200 }, output: "paid" }]);
    expect([store.getState().messages.length, last().status]).toEqual([2, "done"]);
  });
});

describe("interrupts", () => {
  const yesOrNo = { type: "object", properties: { approved: { type: "boolean" } }, required: ["approved"] };

  test("where the schema has only `approved`, the arguments show unchangeable and the call goes back", async () => {
    const wipe = call("c1", "wipe", '{"disk":"b"}', { parentMessageId: "" });
    const interrupt = { id: "i1", reason: "tool_call", toolCallId: "c1", message: "Sure?", responseSchema: yesOrNo };
    const { store, last, bodies } = await ask([run(wipe, interrupted(interrupt)), run(wipe, result("c1", "gone"))]);
    const [request] = openRequests(last());
    expect(request).toMatchObject({ tool: "wipe", description: "Sure?", values: { disk: "b" }, editable: false });
    expect(request.schema).toBeUndefined();
    await store.answer({ id: "i1", decision: "approve" });
    expect(bodies[1].resume[0].payload).toEqual({
      approved: true,
      toolCall: { callId: "c1", name: "wipe", arguments: { disk: "b" } },
    });
    expect(ofKind(last(), "step")).toMatchObject([{ status: "done", output: "gone" }]);
  });

  test("any other schema is a question whose values are the reply", async () => {
    const responseSchema = { type: "object", properties: { depot: { type: "string" } } };
    const { store, last, bodies } = await ask([
      run(interrupted({ id: "i1", reason: "input_required", message: "Where?", responseSchema })),
      OK,
    ]);
    expect(openRequests(last())).toMatchObject([{ title: "Where?", schema: responseSchema }]);
    await store.answer({ id: "i1", decision: "approve", values: { depot: "Graz" } });
    expect(bodies[1].resume).toEqual([{ interruptId: "i1", status: "resolved", payload: { depot: "Graz" } }]);
  });

  test("all are answered in one request: a refusal resolved, an expired one cancelled", async () => {
    const interrupts = ["a", "b", "c"].map((id) => ({ id, reason: "confirmation", expiresAt: "2031-01-01T00:00:00Z" }));
    const { store, last, bodies } = await ask([run(interrupted(...interrupts)), OK]);
    expect(openRequests(last())[0].expiresAt).toBe(Date.UTC(2031, 0, 1));
    await store.answer({ id: "c", decision: "cancel", reason: "expired" });
    await store.answer({ id: "b", decision: "reject" });
    expect(bodies).toHaveLength(1);
    await store.answer({ id: "a", decision: "approve" });
    expect(bodies[1].resume).toEqual([
      { interruptId: "a", status: "resolved", payload: { approved: true } },
      { interruptId: "b", status: "resolved", payload: { approved: false } },
      { interruptId: "c", status: "cancelled" },
    ]);
  });

  test("a new question cancels one, and later histories leave no call unanswered", async () => {
    const asks = run(call("c1", "wipe", "{ }"), interrupted({ id: "i1", reason: "tool_call", toolCallId: "c1" }));
    const { store, bodies } = await ask([asks, OK, OK]);
    await store.send({ text: "Never mind" });
    expect(bodies[1].resume).toEqual([{ interruptId: "i1", status: "cancelled" }]);
    await store.send({ text: "Thanks" });
    expect(bodies[2].resume).toBeUndefined();
    expect(bodies[2].messages[2]).toMatchObject({
      role: "tool",
      toolCallId: "c1",
      content: "The user cancelled this call.",
    });
  });

  test("the older LangGraph bridge gets its answer as a command", async () => {
    const custom = (value) => run({ type: "CUSTOM", name: "on_interrupt", value });
    const review = {
      action_requests: [{ name: "pay", args: { sum: 5 } }],
      review_configs: [{ allowed_decisions: ["edit"] }],
    };
    const { store, last, bodies } = await ask([custom("Which depot?"), custom(JSON.stringify(review)), OK]);
    await store.answer({ id: openRequests(last())[0].id, decision: "approve", values: "Graz" });
    await store.answer({ id: openRequests(last())[0].id, decision: "approve", values: { sum: 4 } });
    expect(bodies.slice(1).map(({ forwardedProps }) => forwardedProps.command.resume)).toMatchObject([
      "Graz",
      { decisions: [{ type: "edit", edited_action: { name: "pay", args: { sum: 4 } } }] },
    ]);
  });
});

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
      { kind: "notice", text: expect.stringContaining("The result of sql could not be shown") },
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

fuzz({
  decoder: () => new AgUiDecoder({ ...NO_HISTORY, actions: [{ name: "sql" }] }, {}),
  samples: [
    ...RICH,
    STARTED,
    finished({ usage: [{ inputTokens: 1 }] }),
    interrupted({
      id: "i",
      reason: "x",
      toolCallId: "c1",
      responseSchema: { properties: { approved: {} }, required: ["approved"] },
    }),
    { type: "CUSTOM", name: "on_interrupt", value: { action_requests: [{ name: "pay", args: {} }] } },
    { type: "SUBAGENT_STARTED", subagentRunId: "x", name: "Pricing", parentToolCallId: "c1" },
    { type: "SUBAGENT_FINISHED", subagentRunId: "x", outcome: { type: "suspended" } },
    { type: "TOOL_CALL_CHUNK", toolCallId: "c3", toolCallName: "sql", delta: "{", subagentRunId: "x" },
    result("c1", [
      { type: "text", text: "x" },
      { type: "image", source: { type: "url", value: "u" } },
    ]),
    snapshot(
      {
        id: "a1",
        role: "assistant",
        content: "x",
        toolCalls: [{ id: "c1", function: { name: "sql", arguments: "{}" } }],
      },
      { id: "m", role: "tool", toolCallId: "c1", content: "y" },
    ),
  ],
  after: (message) => encodeRun(continuing(message), {}),
});
