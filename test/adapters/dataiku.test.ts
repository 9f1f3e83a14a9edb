import { describe, expect, test } from "vitest";
import { createDecoder } from "../../src/adapters/dataiku/decode.js";
import { encodeRequest } from "../../src/adapters/dataiku/encode.js";
import { dataiku, decodeToolOutput } from "../../src/adapters/dataiku/index.js";
import { messageSources, messageText, openRequests } from "../../src/core.js";
import { kinds, play } from "../support/events.js";
import { conformance, FAILURE, fuzz, TOKENS } from "./conformance.js";
import { ask, chunk, connect, failure, footer, happen, mesh, say } from "./dataiku-server.js";

const artifact = (fields) => chunk({ artifacts: [fields] });
const records = (...data) => ({ type: "RECORDS", records: { columns: ["depot"], data } });
const toolSpan = (toolFunctionName, output, input = { depot: "north" }) => ({
  type: "span",
  name: "DKU_MANAGED_TOOL_CALL",
  begin: "2031-03-01T09:00:00.000000Z",
  end: "2031-03-01T09:00:02.500Z",
  attributes: { toolId: "Zk31", toolFunctionName },
  inputs: { input },
  outputs: { output },
});
const traceOf = (...children) => ({ trace: { type: "span", name: "DKU_AGENT_CALL", children: [{ children }] } });
const validation = (id, more) => ({
  id,
  message: "Run this tool?",
  allowEditingInputs: true,
  toolRef: "Zk31",
  toolName: "book_truck",
  toolInputSchema: { type: "object", properties: { pallets: { type: "number" } } },
  toolCall: {
    id: "c1",
    function: { name: "book_truck__4be1f0", arguments: '{"pallets":4,"ref":7300000000000000123}' },
  },
  ...more,
});
const pause = (...requests) => [
  say("Checking."),
  chunk({ toolValidationRequests: requests, memoryFragment: { at: requests[0].id, gap: null } }),
  footer(),
];
const GRAPH = {
  type: "GRAPH",
  customData: {
    graph: {
      graph_name: "Routes",
      nodes: [{ id: "d1", label: "Harbour", group_id: "depot", group_name: "Depot", properties: { bays: 6 } }],
      edges: [{ id: "e1", src: "d1", dst: "d1", group_id: "serves", group_name: "Serves" }],
    },
  },
};
const DONE = [say("Booked."), footer()];

const SCENES = {
  answer: [happen("AGENT_THINKING"), ...TOKENS.map(say), footer()],
  unknown: [
    ["conversation-metadata", {}],
    chunk({ type: "hologram", text: "x" }),
    happen("NEW_KIND"),
    ...TOKENS.map((text) => chunk({ text, seq: 1 })),
    footer(),
  ],
  error: [failure(FAILURE, { errorCode: "ERR_SQL" })],
};
conformance({ transport: connect, backend: (scene) => mesh([SCENES[scene]]) });

describe("the agent's working", () => {
  test.each([
    ["AGENT_GETTING_READY", undefined, "Getting ready"],
    ["AGENT_THINKING", { AGENT_THINKING: "Denkt nach" }, "Denkt nach"],
    ["RANKING", { RANKING: "Ranking" }, "Ranking"],
  ])("%s is the thinking line, in the host's words if it has any", (kind, thinking, statusText) => {
    const [name, data] = happen(kind);
    expect(play([...createDecoder({ runId: "r" }, thinking).read({ name, data })])).toMatchObject({
      statusText,
      parts: [],
    });
  });

  test("blocks and tools are steps, which the footer's trace completes, and inner state is never kept", async () => {
    const block = { blockId: "find_delays", execution: { blockRunId: "b1" }, context: { secret: "inner state" } };
    const { message, errors } = await ask([
      [
        happen("AGENT_TURN_START"),
        happen("AGENT_BLOCK_START", block),
        happen("AGENT_TOOL_START", { toolName: "lookup" }),
        happen("AGENT_TOOL_START", { toolName: "weather" }),
        happen("AGENT_TOOL_DONE", { toolName: "weather", error: "Timed out" }),
        happen("AGENT_TOOL_DONE", { toolName: "lookup" }),
        happen("AGENT_BLOCK_DONE", block),
        happen("RANKING_RESULTS"),
        say("Late."),
        footer(traceOf(toolSpan("lookup__4be1f0", '{"mins":42}'))),
      ],
    ]);
    const parentId = message.parts[0].id;
    expect(message.parts).toMatchObject([
      { title: "Find delays", status: "done" },
      { title: "lookup", parentId, status: "done", input: { depot: "north" }, output: { mins: 42 } },
      { title: "weather", parentId, status: "failed", output: "Timed out" },
      { title: "Ranking results", status: "done" },
      { text: "Late." },
    ]);
    expect(message.parts[1].endedAt - message.parts[1].startedAt).toBe(2500);
    expect([JSON.stringify(message).includes("inner state"), errors]).toEqual([false, []]);
  });

  test("streamed tool calls join by index", async () => {
    const call = (fields) => chunk({ toolCalls: [{ index: 0, function: fields }] });
    const { message } = await ask([
      [call({ name: "sum", arguments: '{"a":' }), call({ name: "", arguments: "1}" }), footer()],
    ]);
    expect(message.parts).toMatchObject([{ kind: "step", title: "sum", input: { a: 1 } }]);
  });

  test.each([
    ["the artifact", "reasoning", "text"],
    ["its parts", undefined, "REASONING"],
  ])("reasoning that is marked on %s joins by index", async (_, type, partType) => {
    const piece = (index, text) => artifact({ id: "r", type, parts: [{ type: partType, index, text }] });
    const { message } = await ask([[piece(0, "Look"), piece(1, "Then"), piece(0, "ing"), ...DONE]]);
    expect(message.parts).toMatchObject([
      { kind: "reasoning", text: "Looking" },
      { kind: "reasoning", text: "Then" },
      { kind: "text" },
    ]);
  });
});

describe("evidence", () => {
  test("the footer's sources keep all seven tags, custom ones and unknown fields", async () => {
    const items = [
      { type: "FILE_BASED_DOCUMENT", fileName: "rota.pdf", fileRef: { path: "/a" } },
      {
        type: "SIMPLE_DOCUMENT",
        title: "Depots",
        url: "https://example.com",
        htmlSnippet: "<b>R&amp;D</b> &#8364;5 < 6<script>x()</script>",
      },
      records(["Harbour"]),
      { type: "GENERATED_SQL_QUERY", performedQuery: "SELECT 1" },
      { type: "CODE_SNIPPET", code: "x = 1", language: "python" },
      { type: "IMAGE", dataBase64: "AA==", mimeType: "image/png" },
      { type: "INFO", textSnippet: "Cached" },
      { type: "Ticket", textSnippet: "Open", number: 12, owner: null },
    ];
    const { message } = await ask([
      [footer({ additionalInformation: { sources: [{ toolCallDescription: "Lookup", items }] } })],
    ]);
    expect(messageSources(message).map(({ title }) => title)).toEqual(["Lookup"]);
    expect(messageSources(message)[0].items).toEqual([
      { type: "document", title: "rota.pdf", properties: { fileRef: { path: "/a" } } },
      { type: "document", title: "Depots", url: "https://example.com", text: "R&D €5 < 6" },
      { type: "records", columns: ["depot"], rows: [["Harbour"]] },
      { type: "sql", text: "SELECT 1" },
      { type: "code", text: "x = 1", language: "python" },
      { type: "image", base64: "AA==", mediaType: "image/png" },
      { type: "info", text: "Cached" },
      { type: "Ticket", text: "Open", properties: { number: 12 } },
    ]);
  });

  test("artifacts stand between the text, with or without a type or parts, and numbers stay exact", async () => {
    const { message } = await ask([
      [
        say("A"),
        chunk(
          '{"artifacts":[{"type":"RECORDS","name":"Ids","records":{"columns":["id"],"data":[[7300000000000000123],[NaN]]}}]}',
        ),
        say("B"),
        artifact({ type: "GRAPH", parts: [GRAPH] }),
        artifact({ name: "rota.csv", parts: [{ type: "DATA_INLINE", mimeType: "text/csv", dataBase64: "YQ==" }] }),
        footer(),
      ],
    ]);
    expect(message.parts).toMatchObject([
      { text: "A" },
      { kind: "table", title: "Ids", rows: [[{ $number: "7300000000000000123" }], [{ $number: "NaN" }]] },
      { text: "B" },
      {
        title: "Routes",
        nodes: [{ id: "d1", label: "Harbour", group: "depot", groupLabel: "Depot", properties: { bays: 6 } }],
        edges: [{ source: "d1", target: "d1", group: "serves", groupLabel: "Serves" }],
      },
      { kind: "file", name: "rota.csv", mediaType: "text/csv", base64: "YQ==" },
    ]);
  });

  test("a repeated id renames an artifact, and a known index sends its part to the end", async () => {
    const { message } = await ask([
      [
        artifact({
          id: "a",
          name: "Old",
          description: "Kept",
          parts: [
            { ...records([0]), index: 0 },
            { ...records([1]), index: 1 },
          ],
        }),
        artifact({ id: "a", name: null, parts: [{ ...records([2]), index: 0 }, records([3])] }),
        artifact({ id: "a", name: "New" }),
        footer(),
      ],
    ]);
    expect(message.parts).toMatchObject([1, 2, 3].map((n) => ({ title: "New", description: "Kept", rows: [[n]] })));
  });

  test("a bare tool output gives the same parts, from an object or from text", () => {
    const output = {
      output: "ok",
      artifacts: [{ name: "Late", parts: [records(["Harbour"])] }],
      sources: [{ items: [{ type: "INFO", textSnippet: "a" }] }],
    };
    const parts = [
      { kind: "table", title: "Late", columns: ["depot"], rows: [["Harbour"]] },
      { kind: "source", items: [{ type: "info", text: "a" }] },
    ];
    expect([output, JSON.stringify(output), "words", null].map(decodeToolOutput)).toEqual([parts, parts, [], []]);
  });
});

describe("turns", () => {
  test("the footer gives usage, and says when the answer was cut short", async () => {
    const { message } = await ask([
      [footer({ finishReason: "LENGTH", promptTokens: 400, completionTokens: 12, estimatedCost: 0.02 })],
    ]);
    expect(message).toMatchObject({
      usage: { inputTokens: 400, outputTokens: 12, cost: 0.02 },
      parts: [{ kind: "notice", code: "LENGTH" }],
    });
  });

  test("the last memory fragment and the context are carried on every turn", async () => {
    const turn = (n, contextUpsert) => [
      chunk({ memoryFragment: { n: 0 } }),
      chunk({ text: `A${n}`, memoryFragment: { n } }),
      footer({ contextUpsert }),
    ];
    const { store, seen } = await ask([turn(1, { a: 1, b: 1 }), turn(2, { b: 2 }), DONE], {
      context: () => ({ page: "depots" }),
    });
    await store.send({ text: "Q2" });
    await store.send({ text: "Q3" });
    expect(seen[2].query.context).toEqual({ page: "depots", a: 1, b: 2 });
    expect(seen[2].query.messages.map(({ content, memoryFragment }) => content ?? memoryFragment.n)).toEqual([
      "Book a truck",
      1,
      "A1",
      "Q2",
      2,
      "A2",
      "Q3",
    ]);
  });

  test("images go inline, and another file is refused by name without spoiling later turns", async () => {
    const { store, seen, last } = await ask([DONE]);
    await store.send({ text: "This", attachments: [{ name: "a.pdf", mediaType: "application/pdf", base64: "AA==" }] });
    expect(last().error.message).toMatch(/a\.pdf was not sent/);
    await store.send({ text: "That", attachments: [{ mediaType: "image/png", base64: "AA==" }] });
    expect(seen[1].query.messages.at(-1).parts).toEqual([
      { type: "TEXT", text: "That" },
      { type: "IMAGE_INLINE", inlineImage: "AA==", imageMimeType: "image/png" },
    ]);
  });

  test("an HTTP error gives its type and detailed message", async () => {
    const body = { errorType: "NotFound", message: "No", detailedMessage: "No agent Qx7" };
    const { message } = await ask([Response.json(body, { status: 404 })]);
    expect(message.error).toMatchObject({ status: 404, detail: "NotFound: No agent Qx7" });
  });

  test("a broken chunk leaves a notice, and costs nothing else", async () => {
    expect(kinds((await ask([[chunk('{"text":'), ...DONE]])).message)).toEqual(["notice", "text"]);
  });

  test("missing options are refused at once", () => {
    expect(() => dataiku({ url: "/a", projectKey: "SALES" })).toThrow(/agentId/);
  });
});

describe("approvals", () => {
  test("after a reload the answers go together, with arguments only where they were edited", async () => {
    const { reload, seen } = await ask([pause(validation("v1"), validation("v2"), validation("v3")), DONE]);
    const { store, last } = reload();
    const [{ values, ...card }] = openRequests(last());
    expect(card).toMatchObject({ tool: "book_truck", description: "Run this tool?", editable: true });
    await store.answer({ id: "v2", decision: "reject" });
    await store.answer({ id: "v1", decision: "approve", values: { ...values, pallets: 6 } });
    await store.answer({ id: "v3", decision: "approve" });
    expect(seen[1].query.messages.slice(1)).toEqual([
      { role: "memoryFragment", memoryFragment: { at: "v1", gap: null } },
      {
        role: "toolValidationRequests",
        toolValidationRequests: ["v1", "v2", "v3"].map((id) => validation(id)),
        content: "Checking.",
      },
      {
        role: "toolValidationResponses",
        toolValidationResponses: [
          { validationRequestId: "v1", validated: true, arguments: '{"pallets":6,"ref":7300000000000000123}' },
          { validationRequestId: "v2", validated: false },
          { validationRequestId: "v3", validated: true },
        ],
      },
    ]);
    expect([last().status, messageText(last())]).toEqual(["done", "Checking.\n\nBooked."]);
  });

  test("two pauses in a turn, the second left unanswered, are replayed in order", async () => {
    const { store, seen, last } = await ask([pause(validation("v1")), pause(validation("v1")), DONE]);
    await store.answer({ id: "v1", decision: "approve" });
    await store.send({ text: "Never mind" });
    const answers = seen[2].query.messages.flatMap(({ toolValidationResponses = [] }) => toolValidationResponses);
    expect([last().status, answers.map(({ validated }) => validated)]).toEqual(["done", [true, false]]);
  });

  test("a missing schema comes from the tool's descriptor, and editing is off unless allowed", async () => {
    const bare = (id, more) => validation(id, { toolInputSchema: null, ...more });
    const { message } = await ask([
      pause(bare("v1"), bare("v2", { toolRef: "gone" }), bare("v3", { allowEditingInputs: false })),
    ]);
    expect(openRequests(message).map(({ schema, editable }) => [schema, editable])).toEqual([
      [{ title: "Described" }, true],
      [undefined, true],
      [undefined, false],
    ]);
  });

  test("a tool that pauses is not shown as having run", async () => {
    const { message } = await ask([
      [happen("AGENT_TOOL_START", { toolName: "book_truck" }), ...pause(validation("v1"))],
    ]);
    expect(kinds(message)).toEqual(["text", "native", "approval"]);
  });

  test("a stream that is cut before its footer offers no approval", async () => {
    const { message } = await ask([pause(validation("v1")).slice(0, -1)]);
    expect([message.status, openRequests(message)]).toEqual(["disconnected", []]);
  });
});

describe("missing credentials", () => {
  const LACKS =
    "DKUSecurityRuntimeException:\nUser 'mara' does not have credentials for connection 'pg-personal' to access PostgreSQL";
  const signIn = (session, decision) => session.store.answer({ id: openRequests(session.last())[0].id, decision });

  test.each([
    ["an error chunk", () => [say("Looking."), failure(LACKS)]],
    [
      "an HTTP error",
      () => Response.json({ errorType: "Security", message: "Failed", detailedMessage: LACKS }, { status: 500 }),
    ],
    ["a plain HTTP error", () => new Response(LACKS, { status: 403 })],
    ["a tool's event", () => [happen("AGENT_TOOL_DONE", { toolName: "sql", output: LACKS }), say("Sorry."), footer()]],
    [
      "the trace",
      () => [
        chunk({ text: "Sorry.", memoryFragment: {} }),
        footer({ ...traceOf(toolSpan("sql", LACKS)), contextUpsert: { a: 1 } }),
      ],
    ],
    [
      "escaped JSON",
      () => [footer(traceOf(toolSpan("sql", JSON.stringify({ error: LACKS }).replaceAll("'", "\\u0027"))))],
    ],
    ["the answer", () => [say(LACKS.slice(0, 50)), say(LACKS.slice(50)), footer()]],
  ])("in %s they bring a card, and signing in repeats the request in place of the failed attempt", async (_, reply) => {
    const { message, reload, seen } = await ask([reply(), DONE]);
    expect([message.status, openRequests(message)]).toMatchObject([
      "waiting",
      [{ kind: "sign-in", connection: "pg-personal" }],
    ]);
    const session = reload();
    await signIn(session, "approve");
    expect(seen).toEqual([seen[0], seen[0]]);
    expect(session.last()).toMatchObject({ status: "done", parts: [{ kind: "sign-in" }, { text: "Booked." }] });
  });

  test("after an approval, the resume is what is repeated", async () => {
    const session = await ask([pause(validation("v1")), [say("Oh"), failure(LACKS)], DONE]);
    await session.store.answer({ id: "v1", decision: "approve" });
    await signIn(session, "approve");
    expect([session.seen[2], messageText(session.last())]).toEqual([session.seen[1], "Checking.\n\nBooked."]);
  });

  test("going on without sends nothing, and shows the error", async () => {
    const session = await ask([[failure(LACKS)]]);
    await signIn(session, "reject");
    expect([session.seen.length, session.last().parts[1]]).toMatchObject([
      1,
      { kind: "notice", level: "error", text: LACKS },
    ]);
  });

  test("going on without still offers the approvals of that run", async () => {
    const session = await ask([[say(LACKS), ...pause(validation("v1"))], DONE]);
    await signIn(session, "reject");
    await session.store.answer({ id: "v1", decision: "approve" });
    expect([session.seen.length, session.last().status]).toEqual([2, "done"]);
  });

  test("an earlier error, repeated in inputs or the agent's state, brings no card", async () => {
    const { message } = await ask([
      [happen("AGENT_BLOCK_START", { blockId: "a", context: LACKS }), footer(traceOf(toolSpan("sql", "ok", LACKS)))],
    ]);
    expect(message.status).toBe("done");
  });
});

fuzz({
  decoder: () => createDecoder({ runId: "r", state: null }),
  input: (frame) => ({ name: frame?.[0], data: frame?.[1], text: "{}" }),
  samples: [
    ...pause(validation("v1")).slice(0, 2),
    happen("AGENT_BLOCK_START", { blockId: "a", execution: { blockRunId: "b" } }),
    happen("AGENT_TOOL_START", { toolName: "a", toolCallId: "c" }),
    happen("AGENT_TOOL_DONE", { toolName: "a", output: "{}" }),
    chunk({ toolCalls: [{ index: 0, function: { name: "a", arguments: "{}" } }] }),
    artifact({
      id: "a",
      type: "reasoning",
      name: "a",
      parts: [{ type: "TEXT", index: 0, text: "a" }, GRAPH, records([1])],
    }),
    footer({
      ...traceOf(toolSpan("a", "b")),
      contextUpsert: { a: 1 },
      additionalInformation: { sources: [{ items: [records([1]), { type: "IMAGE", htmlSnippet: "&#1;" }] }] },
    }),
  ],
  after: (message) => encodeRequest({ messages: [message], context: null, state: message.state }, "a", {}),
});
