import { describe, expect, test } from "vitest";
import { DataikuDecoder } from "../../../src/adapters/dataiku/decoder.js";
import { dataiku, toolOutputParts } from "../../../src/adapters/dataiku/index.js";
import { messageSources } from "../../../src/core.js";
import { kinds, play } from "../../support/events.js";
import { artifact, DONE, GRAPH, records, toolSpan, traceOf } from "./samples.js";
import { ask, chunk, footer, happen, say } from "./server.js";

describe("the agent's working", () => {
  test.each([
    ["AGENT_GETTING_READY", undefined, ""],
    ["AGENT_THINKING", { AGENT_THINKING: "Denkt nach" }, "Denkt nach"],
    ["RANKING", { RANKING: "Ranking" }, "Ranking"],
  ])("%s is the thinking line, in the host's words if it has any", (kind, thinking, statusText) => {
    const [name, data] = happen(kind);
    expect(play([...new DataikuDecoder({ runId: "r" }, { thinking }).read({ name, data })])).toMatchObject({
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
    expect([output, JSON.stringify(output), "words", null].map(toolOutputParts)).toEqual([parts, parts, [], []]);
  });
});

describe("turns", () => {
  test("the footer gives usage, and says when the answer was cut short", async () => {
    const { message } = await ask([
      [footer({ finishReason: "LENGTH", promptTokens: 400, completionTokens: 12, estimatedCost: 0.02 })],
    ]);
    expect(message).toMatchObject({
      usage: { inputTokens: 400, outputTokens: 12, cost: 0.02 },
      parts: [{ kind: "notice", code: "length" }],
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
