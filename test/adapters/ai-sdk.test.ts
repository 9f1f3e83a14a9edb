import { aiSdk } from "agentpane/ai-sdk";
import { messageText, openRequests } from "agentpane/core";
import * as ai6 from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import * as ai7 from "ai7";
import { MockLanguageModelV4 } from "ai7/test";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { AiSdkDecoder } from "../../src/adapters/ai-sdk/decoder.js";
import { encodeRun } from "../../src/adapters/ai-sdk/encoder.js";
import { chat } from "../support/events.js";
import { serveFetch } from "../support/server.js";
import { continuing, converse, ofKind, outline, stream } from "./backend.js";
import { conformance, FAILURE, fuzz, TOKENS } from "./conformance.js";

const prose = (kind, deltas, end) => [
  { type: `${kind}-start`, id: "0" },
  ...[deltas].flat().map((delta) => ({ type: `${kind}-delta`, id: "0", delta })),
  { type: `${kind}-end`, id: "0", ...end },
];
const whole = (...chunks) => [{ type: "start" }, ...chunks.flat(), { type: "finish" }, "[DONE]"];
const OK = whole(prose("text", "Done."));
const ask = (replies, { adapter, ...options } = {}) =>
  converse((http) => aiSdk({ ...http, ...adapter }), replies, { check: ai7.validateUIMessages, ...options });

conformance({
  transport: aiSdk,
  backend: (scene) => async (request) => {
    await ai7.validateUIMessages(await request.json());
    const extra = {
      error: [{ type: "error", errorText: FAILURE }],
      unknown: [{ type: "hologram" }, { type: "tool-wish", toolCallId: "x" }],
    };
    return stream(whole(extra[scene] ?? [], prose("text", TOKENS)));
  },
});

describe.each([
  ["6", ai6, MockLanguageModelV3],
  ["7", ai7, MockLanguageModelV4],
])("against streamText of version %s", (version, ai, Model) => {
  const toolCall = (toolCallId, toolName, input) => ({
    type: "tool-call",
    toolCallId,
    toolName,
    input: JSON.stringify(input),
  });

  /** A route as the SDK's manual has it, over a model that gives `steps` in turn. */
  async function route(steps, { secret, ...options } = {}) {
    const refunds = [];
    const model = new Model({
      doStream: async () => {
        const chunks = steps.shift();
        const unified = chunks.some(({ type }) => type === "tool-call") ? "tool-calls" : "stop";
        const usage = { inputTokens: { total: 7 }, outputTokens: { total: 3 } };
        return {
          stream: ai.simulateReadableStream({
            chunks: [...chunks, { type: "finish", finishReason: { unified }, usage }],
          }),
        };
      },
    });
    const tools = {
      sql: ai.tool({ inputSchema: z.object({ q: z.string() }), execute: async () => ({ rows: [["Graz", 4]] }) }),
      locate: ai.tool({ inputSchema: z.object({}) }),
      refund: ai.tool({
        inputSchema: z.object({ amount: z.number() }),
        ...(version === "6" && { needsApproval: true }),
        execute: async ({ amount }) => `Paid ${refunds[refunds.push(amount) - 1]}`,
      }),
    };
    const streams = [];
    const reply = async ({ messages }) => {
      const response = ai
        .streamText({
          model,
          tools,
          messages: await ai.convertToModelMessages(await ai.validateUIMessages({ messages, tools })),
          stopWhen: ai.stepCountIs(5),
          experimental_toolApprovalSecret: secret,
          ...(version === "7" && { toolApproval: { refund: "user-approval" } }),
        })
        .toUIMessageStreamResponse({
          sendSources: true,
          originalMessages: messages,
          generateMessageId: () => `server-${streams.length}`,
          messageMetadata: ({ part }) => (part.type === "finish" ? { totalUsage: part.totalUsage } : undefined),
        });
      streams.push(response.clone());
      return response;
    };
    const session = await ask([reply, reply, reply], { check: () => {}, ...options });
    return { ...session, refunds, streams, prompt: () => model.doStreamCalls.at(-1).prompt };
  }

  test("a turn shows in order, and goes back as the SDK's own reader would send it", async () => {
    const signed = { providerMetadata: { anthropic: { signature: "s1" } } };
    const first = [
      ...prose("reasoning", ["Look ", "it up."], signed),
      ...prose("text", "Checking."),
      toolCall("c1", "sql", { q: "SELECT" }),
    ];
    const second = [
      ...prose("reasoning", [], { providerMetadata: { openai: { encrypted: "e" } } }),
      { type: "source", sourceType: "url", id: "s1", url: "https://example.com/a", title: "Depots" },
      ...prose("text", "Graz."),
      { type: "file", mediaType: "image/png", data: version === "6" ? "AAAA" : { type: "data", data: "AAAA" } },
    ];
    const toolParts = ({ name, output }) =>
      name === "sql" ? { kind: "table", title: "Rows", rows: output.rows } : null;
    const { store, last, bodies, streams, errors } = await route([first, second, prose("text", "Bye.")], {
      adapter: { toolParts },
    });
    expect(outline(last())).toEqual([
      "reasoning: Look it up.",
      "text: Checking.",
      "step: sql (done)",
      "table: Rows",
      "source: Depots",
      "text: Graz.",
      "file: ",
    ]);
    expect([last().usage, ofKind(last(), "file")[0].base64]).toEqual([{ inputTokens: 14, outputTokens: 6 }, "AAAA"]);
    await store.send({ text: "More" });

    const chunks = [...(await streams[0].text()).matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json));
    let theirs: unknown;
    for await (const message of ai.readUIMessageStream({ stream: ai.simulateReadableStream({ chunks }) }))
      theirs = message;
    // Only version 7 keeps the id of reasoning.
    const plain = (message) =>
      JSON.parse(JSON.stringify(message, (key, value) => (key === "id" && value === "0" ? undefined : value)));
    expect(plain(bodies[1].messages[1])).toEqual(plain(theirs));
    expect([messageText(last()), errors]).toEqual(["Bye.", []]);
  });

  test("parallel approvals make the round trip, one edited and one refused", async () => {
    const calls = [toolCall("c1", "refund", { amount: 240 }), toolCall("c2", "refund", { amount: 9 })];
    const { store, last, refunds, bodies, prompt } = await route([
      calls,
      prose("text", "Refunded."),
      prose("text", "Bye."),
    ]);
    const [first, second] = openRequests(last());
    expect([last().status, first]).toMatchObject([
      "waiting",
      { tool: "refund", values: { amount: 240 }, editable: true },
    ]);
    await store.answer({ id: second.id, decision: "reject", reason: "Too small" });
    await store.answer({ id: first.id, decision: "approve", values: { amount: 200 } });

    expect([refunds, bodies[1].messageId, store.getState().messages.length]).toEqual([[200], "server-0", 2]);
    expect(ofKind(last(), "step")).toMatchObject([
      { status: "done", input: { amount: 200 }, output: "Paid 200" },
      { status: "skipped" },
    ]);
    expect(JSON.stringify(prompt())).toContain("Too small");
    await store.send({ text: "Thanks" });
    expect([refunds, messageText(last())]).toEqual([[200], "Bye."]);
  });

  test("a signed approval cannot be edited, and its signature goes back", async () => {
    const { store, last, refunds } = await route(
      [[toolCall("c1", "refund", { amount: 240 })], prose("text", "Refunded.")],
      { secret: "test-only" },
    );
    const [request] = openRequests(last());
    expect(request.editable).toBe(false);
    await store.answer({ id: request.id, decision: "approve" });
    expect([refunds, last().status]).toEqual([[240], "done"]);
  });

  test("a new question in place of an answer runs nothing, even what was approved", async () => {
    const calls = [toolCall("c1", "refund", { amount: 1 }), toolCall("c2", "refund", { amount: 2 })];
    const { store, last, refunds } = await route([calls, prose("text", "Fine.")]);
    await store.answer({ id: openRequests(last())[0].id, decision: "approve" });
    await store.send({ text: "Never mind" });
    expect([refunds, last().status, messageText(last())]).toEqual([[], "done", "Fine."]);
  });

  test("a tool with no `execute` is one of the host's actions", async () => {
    const actions = [{ name: "locate", run: () => ({ city: "Graz" }) }];
    const { last, prompt } = await route([[toolCall("c1", "locate", {})], prose("text", "In Graz.")], { actions });
    expect(prompt().at(-1).content).toMatchObject([{ toolCallId: "c1", output: { value: { city: "Graz" } } }]);
    expect(outline(last())).toEqual(["step: locate (done)", "action: locate", "text: In Graz."]);
  });
});

const input = (toolCallId, more) => ({
  type: "tool-input-available",
  toolCallId,
  toolName: "sql",
  input: { q: 1 },
  ...more,
});
const CITED = {
  citations: [
    { source: { id: "s1", sourceType: "url", url: "https://example.com/a" }, endIndex: 12, citedText: "Up 4.5%" },
    { source: { id: "s 2", sourceType: "document", title: "Plan", mediaType: "text/plain" } },
  ].map(({ source, ...rest }) => ({ ...rest, source: { type: "source", ...source } })),
};

describe("the stream", () => {
  test("data parts are our kinds or the host's, overwrite in place and go back whole", async () => {
    const signals = [];
    const reply = whole(
      { type: "data-table", id: "t", data: { title: "Loading", rows: [] } },
      { type: "data-weather", id: "t", data: [18] },
      '{"type":"data-table","id":"t","data":{"title":"Ids","rows":[[7300000000000000123]]}}',
      { type: "data-refresh", data: 1, transient: true },
    );
    const { store, last, texts, bodies } = await ask([reply, OK], { onSignal: ({ name }) => signals.push(name) });
    expect(last().parts).toMatchObject([
      { kind: "table", title: "Ids" },
      { kind: "weather", data: [18] },
    ]);
    await store.send({ text: "More" });
    expect(texts[1]).toContain('"rows":[[7300000000000000123]]');
    expect([signals, bodies[1].messages[1].parts.map(({ type }) => type)]).toEqual([
      ["refresh"],
      ["data-table", "data-weather"],
    ]);
  });

  test("the answer to a request that came as data goes beside the messages", async () => {
    const { store, bodies } = await ask([
      whole({ type: "data-sign-in", id: "w", data: { connection: "warehouse" } }),
      OK,
    ]);
    await store.answer({ id: "w", decision: "approve" });
    expect(bodies[1].answers).toEqual([{ id: "w", decision: "approve" }]);
  });

  test("a reset takes back only its own step", async () => {
    const step = { type: "start-step" };
    const output = { type: "tool-output-available", toolCallId: "c", output: 1 };
    const reply = whole(
      step,
      prose("text", "Kept."),
      step,
      prose("text", "Lost."),
      input("c"),
      output,
      { type: "reset-step" },
      prose("text", "Again."),
    );
    const { last } = await ask([reply], { adapter: { toolParts: () => ({ kind: "table" }) } });
    expect(outline(last())).toEqual(["text: Kept.", "text: Again."]);
  });

  test("citations become markers after their passages, and the text goes back as it came", async () => {
    const { store, last, bodies } = await ask([whole(prose("text", "Sales rose 4.5%. Costs fell.", CITED)), OK]);
    expect(messageText(last())).toBe("Sales rose 4.5%[^s1]. Costs fell.[^s-2]");
    expect(ofKind(last(), "source")).toMatchObject([
      { id: "s1", items: [{ text: "Up 4.5%" }] },
      { id: "s-2", title: "Plan" },
    ]);
    await store.send({ text: "More" });
    expect(bodies[1].messages[1].parts).toMatchObject([{ text: "Sales rose 4.5%. Costs fell.", ...CITED }]);
  });

  test("an automatic approval asks nothing, and only a final output makes parts", async () => {
    const output = (value, more) => ({ type: "tool-output-available", toolCallId: "c", output: value, ...more });
    const reply = whole(
      input("c", { dynamic: true }),
      { type: "tool-approval-request", approvalId: "a", toolCallId: "c", isAutomatic: true },
      { type: "tool-approval-response", approvalId: "a", approved: true },
      [output("half", { preliminary: true }), output('{"n": 1}')],
    );
    const toolParts = ({ output: value }) => ({ kind: "notice", text: JSON.stringify(value) });
    const { store, last, bodies } = await ask([reply, OK], { adapter: { toolParts } });
    expect([last().status, outline(last())]).toEqual(["done", ["step: sql (done)", 'notice: {"n":1}']]);
    await store.send({ text: "More" });
    expect(bodies[1].messages[1].parts).toMatchObject([
      { type: "dynamic-tool", output: '{"n": 1}', approval: { approved: true } },
    ]);
  });

  test("a call id used again is another step, and a cut leaves a history that the SDK accepts", async () => {
    const failed = { type: "tool-output-error", toolCallId: "0", errorText: "No such table" };
    const { store, last, bodies } = await ask([
      [input("0"), failed, input("0"), { type: "tool-input-start", toolCallId: "1", toolName: "sql" }],
      OK,
    ]);
    expect(outline(last())).toEqual(["step: sql (failed)", "step: sql (stopped)", "step: sql (stopped)"]);
    await store.send({ text: "More" });
    expect([last().status, bodies[1].messages[1].parts.map(({ state }) => state)]).toEqual([
      "done",
      ["output-error", "output-error"],
    ]);
  });

  test("metadata merges at every depth, and an answer cut at the length limit says so", async () => {
    const reply = [
      { type: "start", messageMetadata: { a: { x: 1 } } },
      { type: "finish", finishReason: "length", messageMetadata: { a: { y: 2 } } },
    ];
    const { last } = await ask([reply]);
    expect([last().meta, last().parts]).toMatchObject([{ a: { x: 1, y: 2 } }, [{ kind: "notice", code: "length" }]]);
  });

  test("an abort on the server is a stop", async () => {
    expect((await ask([[{ type: "start" }, { type: "abort" }, "[DONE]"]])).last().status).toBe("stopped");
  });
});

describe("resuming", () => {
  async function cutThenRetry(onGet) {
    const seen = [];
    const url = await serveFetch((request) => {
      seen.push(`${request.method} ${request.url.slice(url.length)}`);
      if (request.method === "GET") return onGet();
      return stream(seen.length === 1 ? whole(prose("text", ["Net ", "total"])).slice(0, 3) : OK);
    });
    const { store, last } = chat(aiSdk({ url: `${url}/chat?v=1`, resume: true }), { threadId: "a/b" });
    await store.send({ text: "Hi" });
    await store.retry();
    return [last().status, messageText(last()), seen.length, seen[1]];
  }
  const GET = "GET /chat/a%2Fb/stream?v=1";

  test("a replay rebuilds the answer once, with no second POST", async () => {
    expect(await cutThenRetry(() => stream(whole(prose("text", ["Net ", "total"]))))).toEqual([
      "done",
      "Net total",
      2,
      GET,
    ]);
  });

  test.each([204, 404])("after HTTP %i there is nothing to resume, and Retry asks again", async (status) => {
    expect(await cutThenRetry(() => new Response(null, { status }))).toEqual(["done", "Done.", 3, GET]);
  });

  test("a resume that fails keeps what had arrived", async () => {
    expect(await cutThenRetry(() => new Response(null, { status: 503 }))).toEqual(["disconnected", "Net ", 2, GET]);
  });
});

fuzz({
  decoder: () => new AiSdkDecoder({ parts: [], meta: {}, answers: [], actions: [] }, {}),
  samples: [
    ...prose("text", "Sales rose.", CITED),
    ...prose("reasoning", "Hm", { providerMetadata: { a: {} } }),
    { type: "start", messageId: "m", messageMetadata: { usage: { inputTokens: 1 } } },
    { type: "finish", finishReason: "tool-calls" },
    ...["start-step", "reset-step", "abort"].map((type) => ({ type })),
    input("c", { dynamic: true, title: "Query" }),
    { type: "tool-approval-request", approvalId: "a", toolCallId: "c", signature: "s" },
    { type: "tool-approval-response", approvalId: "a", approved: false },
    { type: "tool-output-available", toolCallId: "c", output: "[1]", preliminary: false },
    { type: "tool-output-error", toolCallId: "c", errorText: "No" },
    { type: "data-table", id: "t", data: { title: "T", rows: [[1]] } },
    { type: "source-document", sourceId: "s", title: "Plan", filename: "a.pdf" },
    { type: "file", url: "data:image/png;base64,AAAA", mediaType: "image/png" },
    { type: "steering-message", id: "s", parts: [{ type: "text", text: "Faster" }] },
  ],
  after: (message) => encodeRun(continuing(message), {}),
});
