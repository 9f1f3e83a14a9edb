import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AixplainDecoder } from "../../../src/adapters/aixplain/decoder.js";
import { outputText } from "../../../src/adapters/aixplain/output.js";
import { readPrinted } from "../../../src/adapters/aixplain/printed.js";
import { play } from "../../support/events.js";
import { FOUND, OLDER, SEARCH } from "./samples.js";
import { ask, running, success } from "./server.js";

const PLAN =
  "[{'step_id': 1, 'name': 'Find', 'description': 'Find markets', 'agent': 'Guide', 'dependencies': []}, {'step_id': 2, 'name': 'Write', 'agent': 'Writer', 'dependencies': [1]}]";
/** The message after each poll. */
function stages(polls, settings = {}) {
  const decoder = new AixplainDecoder(settings);
  let message = play([{ type: "start" }]);
  return polls.map((poll) => {
    message = play([...decoder.read(poll)], message);
    return message;
  });
}

describe("steps", () => {
  test("they appear live and change in place, and one that has not changed keeps its identity", () => {
    const failed = { ...SEARCH, action: "open", error_message: "Timed out" };
    const [first, second, third] = stages([
      running({ steps: [SEARCH] }),
      running({ steps: [FOUND] }),
      running({ steps: [FOUND, failed] }),
    ]);
    expect(first.parts).toMatchObject([
      { title: "Web Search", agent: "Guide", text: "Check the hours.", input: { q: "market" }, status: "running" },
    ]);
    expect(second.parts).toMatchObject([
      { status: "done", output: "08:00", usage: { calls: 1, cost: 0.002, durationMs: 1300 } },
    ]);
    expect(third.parts[0]).toBe(second.parts[0]);
    expect(third.parts[1]).toMatchObject({ title: "Web Search: open", status: "failed", output: "Timed out" });
    expect(third.parts[1].text).toBeUndefined();
  });

  test("the older shape nests its tools, and gives way to the current one", () => {
    const [older, both] = stages([
      running({ intermediate_steps: [OLDER], steps: [] }),
      running({ intermediate_steps: [OLDER], steps: [FOUND] }),
    ]);
    expect(older.parts).toMatchObject([
      { title: "Guide" },
      { parentId: older.parts[0].id, input: { q: "it's", safe: true }, output: ["Bolhao"] },
    ]);
    expect(both.parts).toMatchObject([{ title: "Web Search" }]);
  });

  test("an older agent's unparsed reply is a failed step", () => {
    const step = { ...OLDER, tool_steps: [{ tool: "_Exception", output: "Invalid response" }] };
    expect(stages([running({ intermediate_steps: [step] })])[0].parts[1].status).toBe("failed");
  });

  test("an older poll's progress is the status line", () => {
    expect(stages([running(null, { progress: { stage: "working", tool: "Search" } })])[0].statusText).toBe(
      "working: Search",
    );
  });

  test("a planner's tasks show with their dependencies, and take the steps of their agents", () => {
    const planner = { agent: "mentalist", output: PLAN };
    const [planned, ended] = stages([
      running({ intermediate_steps: [planner] }),
      success({ intermediate_steps: [planner, OLDER] }),
    ]);
    expect(planned.parts.slice(1)).toMatchObject([
      { title: "Find", text: "Find markets", status: "pending" },
      { title: "Write", dependsOn: ["task:Find"] },
    ]);
    expect(ended.parts.slice(1, 4)).toMatchObject([
      { status: "done" },
      { status: "skipped" },
      { title: "Guide", parentId: "task:Find" },
    ]);
  });

  test("the host's tasks show before any step, and follow the steps that name them", () => {
    const tasks = [{ name: "Find" }, { name: "Write", dependencies: ["Find"] }];
    const steps = [
      { ...FOUND, task: "Find" },
      { ...SEARCH, task: "Write" },
    ];
    const polls = [{}, running({ steps: steps.slice(0, 1) }), running({ steps }), success({ steps })];
    expect(stages(polls, { tasks }).map(({ parts }) => `${parts.slice(0, 2).map((part) => part.status)}`)).toEqual([
      "pending,pending",
      "running,pending",
      "done,running",
      "done,done",
    ]);
  });

  test("Python's printing is read with its escapes, and anything else is left alone", () => {
    expect(readPrinted("['a\\'b \"c\" None', '\\xe9\\U0001f4e6\\n', None, 7300000000000000123]")).toEqual([
      'a\'b "c" None',
      "é📦\n",
      null,
      { $number: "7300000000000000123" },
    ]);
    expect(readPrinted("[see 'notes']")).toBe("[see 'notes']");
  });
});

describe("the result", () => {
  test("JSON is an indented block with every number as written", () => {
    const block = '```json\n{\n  "2": 1.50,\n  "1": [\n    7300000000000000123,\n    "a, {b}"\n  ],\n  "c": {}\n}\n```';
    const json = '{"2":1.50,"1":[7300000000000000123,"a, {b}"],"c":{}}';
    expect([json, `\`\`\`json\n${json}\n\`\`\``, "[1] is *Markdown*", 0, null].map(outputText)).toEqual([
      block,
      block,
      "[1] is *Markdown*",
      "0",
      "",
    ]);
  });

  test("any JSON value is laid out as JSON.stringify would", () => {
    const lays = (value) => {
      expect(outputText([value])).toBe(`\`\`\`json\n${JSON.stringify([value], null, 2)}\n\`\`\``);
    };
    fc.assert(fc.property(fc.jsonValue(), lays), { seed: 6 });
  });

  test.each([
    ["the totals", success({ executionStats: { credits: 9 } }, { used_credits: 0.004, runTime: 6.4 })],
    ["the statistics", success({ execution_stats: { credits: 0.004, runtime: 6.4 } }, { usedCredits: 0, runTime: 0 })],
    [
      "the steps",
      success({
        steps: [
          { ...FOUND, start_time: "2031-03-01T09:00:00" },
          { ...FOUND, endTime: "2031-03-01T09:00:06.4Z" },
        ],
      }),
    ],
  ])("credits and time come from %s, beside the budget", async (_, result) => {
    const { message } = await ask([result], { budget: { maxCost: 0.25, maxDurationSeconds: 90 } });
    expect(message.usage).toMatchObject({
      cost: 0.004,
      currency: "credits",
      durationMs: 6400,
      budget: { cost: 0.25, durationMs: 90_000 },
    });
  });

  test("a blocked run and diagnostic codes, known or not, are notices under the answer", async () => {
    const { message } = await ask([
      success({
        output: "I cannot.",
        governanceStatus: "BLOCKED_BY_INSPECTOR",
        governanceSource: "PII check",
        governanceReason: "Personal data",
        diagnosticErrorCodes: ["TOOL_FAILED"],
        executionStats: { diagnostic_error_codes: ["TOOL_FAILED", "NEW_CODE"] },
      }),
    ]);
    expect(message.parts.map(({ code, text }) => [code, text])).toEqual([
      [undefined, "I cannot."],
      ["blocked", "PII check: Personal data"],
      ["tool-failed", "TOOL_FAILED"],
      ["problem", "NEW_CODE"],
    ]);
  });

  test("artifacts in either casing are files, with their expiry and category", async () => {
    const artifacts = [
      {
        name: "outputs/plan.csv",
        mime_type: "text/csv",
        url: null,
        content: "a,b",
        byte_size: 3,
        url_expires_at: null,
      },
      "junk",
      {
        name: "a.glb",
        mime_type: "a/b",
        mimeType: "model/gltf-binary",
        category: "model-3d",
        url: "https://files.example/a",
        urlExpiresAt: "2031-03-01T00:00:00Z",
      },
    ];
    const { message, errors } = await ask([success({ artifacts, governanceStatus: "ALLOWED" })]);
    expect([message.parts, errors]).toMatchObject([
      [
        {
          name: "plan.csv",
          mediaType: "text/csv",
          text: "a,b",
          size: 3,
          native: { category: "other" },
        },
        { mediaType: "model/gltf-binary", expiresAt: Date.UTC(2031, 2, 1), native: { category: "model-3d" } },
      ],
      [],
    ]);
  });
});
