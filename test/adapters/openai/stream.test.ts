import { messageText, openRequests } from "agentpane/core";
import { openai } from "agentpane/openai";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OpenAiDecoder } from "../../../src/adapters/openai/decoder.js";
import { play } from "../../support/events.js";
import { SSE } from "../../support/server.js";
import { converse, NO_HISTORY, ofKind, outline } from "../backend.js";
import { calls, check, content, delta, finish, piece, whole } from "./samples.js";

const OK = whole(content("Done."));

const ask = (replies, { adapter, ...options } = {}) =>
  converse((http) => openai({ ...http, model: "m", ...adapter }), replies, { check, ...options });

function decode(chunks) {
  const decoder = new OpenAiDecoder(NO_HISTORY, {});
  const live = chunks.flatMap((data) => [...decoder.read({ data, text: "" })]);
  return { live: play([{ type: "start" }, ...live]), ended: play([{ type: "start" }, ...live, ...decoder.close()]) };
}

/** Holds for the text cut into any pieces. */
function forAnyCut(text, holds) {
  const cuts = fc.uniqueArray(fc.nat(text.length), { maxLength: text.length, size: "max" });
  const pieces = cuts.map((at) =>
    [0, ...at.sort((a, b) => a - b)].map((from, index, all) => text.slice(from, all[index + 1])),
  );
  fc.assert(fc.property(pieces, holds), { seed: 6, numRuns: 150 });
}

describe("reasoning", () => {
  const detail = (text, more) => ({ type: "reasoning.text", index: 0, text, ...more });
  const thinking = (text) => ({ type: "thinking", thinking: [{ type: "text", text }] });

  test.each([
    ["DeepSeek", (text) => ({ reasoning_content: text, content: null }), { reasoning_content: "Let me see." }],
    ["vLLM and Ollama", (text) => ({ reasoning: text, content: "" }), { reasoning: "Let me see." }],
    [
      "a server that says it twice",
      (text) => ({ reasoning: text, reasoning_content: text }),
      { reasoning_content: "Let me see." },
    ],
    [
      "OpenRouter",
      (text) => ({ reasoning: text, reasoning_details: [detail(text, { signature: text === "see." ? "s" : null })] }),
      { reasoning_details: [detail("Let me see.", { signature: "s" })] },
    ],
    ["Mistral", (text) => ({ content: [thinking(text)] }), { content: [thinking("Let me see.")] }],
  ])("from %s shows once, and goes back with the call that it led to", async (_, reason, returned) => {
    const reply = whole(delta(reason("Let me ")), delta(reason("see.")), calls(piece("now", "{}", { id: "c" })));
    const { last, bodies } = await ask([reply, OK], { actions: [{ name: "now", run: () => "noon" }] });
    expect(outline(last())).toEqual(["reasoning: Let me see.", "step: now (done)", "action: now", "text: Done."]);
    const tool_calls = [{ id: "c", type: "function", function: { name: "now", arguments: "{}" } }];
    expect(bodies[1].messages[1]).toEqual({ role: "assistant", content: "", tool_calls, ...returned });
  });

  test("of a turn with no calls stays out of the history", async () => {
    const { store, bodies } = await ask([whole(delta({ reasoning_content: "Hm." }), content("Yes.")), OK]);
    await store.send({ text: "More" });
    expect(bodies[1].messages[1]).toEqual({ role: "assistant", content: "Yes." });
  });

  test.each([
    ["\n<think>Is 1 < 2?</think>\n\nYes: <think> is a tag.", ["reasoning: Is 1 < 2?", "text: Yes: <think> is a tag."]],
    ["Is it?\n</think>\n\nYes.", ["reasoning: Is it?", "text: Yes."]],
    ["<think>\n\n</think>\n\nYes.", ["text: Yes."]],
    ["<thin", ["text: <thin"]],
    ["```\n</think>\n```", ["text: ```\n</think>\n```"]],
  ])("in tags is found wherever %j is cut", (text, expected) => {
    forAnyCut(
      text,
      (pieces) =>
        void expect(outline(decode([...pieces.map((each) => content(each)), finish("stop")]).ended)).toEqual(expected),
    );
  });
});

describe("tool calls", () => {
  const actions = [{ name: "sql", schema: { type: "object" }, run: ({ input }) => ({ rows: [[input.q]] }) }];

  test.each([
    [
      "interleaved by an index that starts at 1",
      [
        piece("sql", '{"q"', { id: "a", index: 1 }),
        piece("sql", '{"q":2}', { id: "b", index: 2 }),
        piece("", ":1}", { id: "", index: 1 }),
      ],
    ],
    [
      "with no index",
      [piece("sql", '{"q"', { id: "a" }), piece(undefined, ":1}"), piece("sql", '{"q":2}', { id: "b" })],
    ],
    [
      "all with one index",
      [piece("sql", '{"q":1}', { id: "a", index: 0 }), piece("sql", '{"q":2}', { id: "b", index: 0 })],
    ],
    ["with no id, and objects for arguments", [piece("sql", { q: 1 }), piece("sql", { q: 2 })]],
  ])("%s run the host's actions, whose results become its parts", async (_, pieces) => {
    const toolParts = ({ output }) => ({ kind: "table", rows: output.rows });
    const { last, bodies } = await ask([whole(calls(...pieces)), OK], { actions, adapter: { toolParts } });
    expect(bodies[0].tools).toEqual([{ type: "function", function: { name: "sql", parameters: { type: "object" } } }]);
    expect(bodies[1].messages.slice(2).map(({ content: text }) => text)).toEqual(['{"rows":[[1]]}', '{"rows":[[2]]}']);
    expect([last().status, ofKind(last(), "table").map(({ rows }) => rows)]).toEqual(["done", [[[1]], [[2]]]]);
  });

  test("one that needs approval waits, and a refusal is its answer", async () => {
    const reply = whole(calls(piece("sql", "", { id: "a" })));
    const { store, last, bodies } = await ask([reply, OK], { actions: [{ ...actions[0], approval: true }] });
    expect(openRequests(last())).toMatchObject([{ id: "a", name: "sql", input: {} }]);
    await store.answer({ id: "a", decision: "reject", reason: "Not now" });
    expect(bodies[1].messages.at(-1)).toEqual({ role: "tool", tool_call_id: "a", content: "Not now" });
    expect(ofKind(last(), "step")[0].status).toBe("skipped");
  });

  test("one whose arguments are broken or cut never runs, and the next turn is still accepted", async () => {
    const broken = calls(piece("sql", '{"q":', { id: "a" }));
    const { store, last } = await ask([whole(broken), broken, OK], { actions });
    expect([last().error, outline(last())]).toEqual([
      { code: "tool-arguments", message: 'sql({"q":)' },
      ["step: sql (failed)"],
    ]);
    await store.send({ text: "Again" });
    expect([last().status, outline(last())]).toEqual(["disconnected", ["step: sql (stopped)"]]);
    await store.send({ text: "And again" });
    expect(last().status).toBe("done");
  });
});

describe("citations", () => {
  const citations = ["https://example.com/a", "https://example.com/b"];
  const TEXT = "Up[1][2], not [3] or `a[1]` or [2](https://example.com).\n\n```\nb[2]\n```\nSee [2].";
  const MARKED = "Up[^1][^2], not [3] or `a[1]` or [2](https://example.com).\n\n```\nb[2]\n```\nSee [^2].";

  test("numbers become ours as the text streams, but not in code, links or beyond the list", () => {
    forAnyCut(TEXT, (pieces) => {
      const { live } = decode(pieces.map((each) => content(each, { citations })));
      expect([messageText(live), ofKind(live, "source").map(({ id, url }) => [id, url])]).toEqual([
        MARKED,
        [
          ["1", citations[0]],
          ["2", citations[1]],
        ],
      ]);
    });
  });

  test("sources that come last are still cited, and the model gets back what it wrote", async () => {
    const annotations = citations.map((url) => ({
      type: "url_citation",
      url_citation: { url, start_index: 0, end_index: 0 },
    }));
    const { store, last, bodies } = await ask([whole(content(TEXT), delta({ annotations })), OK]);
    expect(messageText(last())).toBe(MARKED);
    await store.send({ text: "More" });
    expect(bodies[1].messages[1].content).toBe(TEXT);
  });

  test("with no sources, brackets stay", () => {
    expect(messageText(decode([content(TEXT), finish("stop")]).ended)).toBe(TEXT);
  });

  test("ranges put a marker after each passage, never inside a number", () => {
    const annotations = [9, 17].map((end_index, index) => ({
      url_citation: { url: citations[index], title: "T", end_index },
    }));
    const { ended } = decode([content("Up by 1,250. Down."), delta({ annotations }), finish("stop")]);
    expect(messageText(ended)).toBe("Up by 1,250[^1]. Down[^2].");
  });
});

describe("the request and its end", () => {
  test("instructions, context, extra fields and attachments are sent", async () => {
    const adapter = { instructions: "Be brief.", body: { reasoning_effort: "low", stream_options: null } };
    const { store, bodies } = await ask([OK, OK], { adapter, context: () => "Sales page" });
    const attachments = [
      { name: "a.png", mediaType: "image/png", base64: "AAAA" },
      { name: "a.csv", mediaType: "text/csv", base64: Buffer.from("Łódź,4").toString("base64") },
      { name: "b.csv", mediaType: "text/csv", base64: Buffer.from("Köln,5", "latin1").toString("base64") },
    ];
    await store.send({ text: "", attachments });
    expect(Object.keys(bodies[1])).toEqual(["model", "stream", "reasoning_effort", "messages"]);
    expect(bodies[1].messages[0]).toEqual({
      role: "system",
      content: expect.stringMatching(/^Be brief\..*Sales page$/s),
    });
    expect(bodies[1].messages.at(-1).content).toEqual([
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
      { type: "text", text: "a.csv:\nŁódź,4" },
      { type: "text", text: "b.csv:\nKöln,5" },
    ]);
  });

  test("usage is read after the finish, and an answer cut at the length limit says so", async () => {
    const usage = { prompt_tokens: 15, completion_tokens: 78, cost: 0.002 };
    const { last } = await ask([[content("Net"), finish("length"), { choices: [], usage }, "[DONE]"]]);
    expect([last().usage, ofKind(last(), "notice")[0].code]).toEqual([
      { inputTokens: 15, outputTokens: 78, cost: 0.002 },
      "length",
    ]);
  });

  test.each([
    ["an error frame", () => new Response("event: error\ndata: Out of memory\n\n", { headers: SSE })],
    ["a plain JSON body", () => Response.json({ error: "Out of memory" })],
    ["an error object", [{ object: "error", message: "Out of memory", code: 500 }, "[DONE]"]],
    ["an error after the finish", [finish("stop"), { error: { message: "Out of memory" } }, "[DONE]"]],
  ])("%s under HTTP 200 fails the run", async (_, reply) => {
    expect((await ask([reply])).last()).toMatchObject({ status: "failed", error: { message: "Out of memory" } });
  });

  test("a reply that is not streamed is read too", async () => {
    const reply = () => Response.json({ choices: [{ message: { refusal: "I cannot." }, finish_reason: "stop" }] });
    const { last } = await ask([reply]);
    expect([last().status, messageText(last())]).toEqual(["done", "I cannot."]);
  });

  test("a missing model is named at once", () => {
    expect(() => openai({ url: "/v1" })).toThrow(
      'openai() needs model, as in openai({ url: "/llm/v1", model: "qwen3" })',
    );
  });
});
