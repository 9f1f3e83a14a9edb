import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createDecoder } from "../../src/adapters/aixplain/decode.js";
import { outputText } from "../../src/adapters/aixplain/output.js";
import { readPrinted } from "../../src/adapters/aixplain/printed.js";
import { messageText } from "../../src/core.js";
import { chat, play } from "../support/events.js";
import { serveFetch } from "../support/server.js";
import { ask, connect, KEY, open, platform, running, success } from "./aixplain-server.js";
import { ANSWER, conformance, FAILURE, fuzz, QUESTION } from "./conformance.js";

const SEARCH = {
  agent: { name: "Guide" },
  unit: { type: "tool", name: "Web Search" },
  action: "None",
  thought: "Check the hours.",
  input: '{"q":"market"}',
};
const FOUND = { ...SEARCH, output: "08:00", api_calls: 1, used_credits: 0.002, run_time: 1.3, input_tokens: null };
const OLDER = {
  agent: "Guide",
  input: "Find markets",
  output: "Two found",
  thought: null,
  runTime: 2.1,
  tool_steps: [{ tool: "Web Search", input: "{'q': \"it's\", 'safe': True}", output: "['Bolhao']" }],
};
const PLAN =
  "[{'step_id': 1, 'name': 'Find', 'description': 'Find markets', 'agent': 'Guide', 'dependencies': []}, {'step_id': 2, 'name': 'Write', 'agent': 'Writer', 'dependencies': [1]}]";
const DONE = success({ output: "Start at the market." });
const status = (code, headers) => () => new Response("", { status: code, headers });
const submissions = ({ calls }) => calls.filter((call) => call.startsWith("POST")).length;

/** The message after each poll. */
function stages(polls, settings = {}) {
  const decoder = createDecoder(settings);
  let message = play([{ type: "start" }]);
  return polls.map((poll) => {
    message = play([...decoder.read(poll)], message);
    return message;
  });
}

const SCENES = {
  answer: [success({ output: ANSWER })],
  unknown: [
    running("", { status: "QUEUED" }),
    success({ output: ANSWER, holograms: [1], artifacts: "soon" }, { tier: 2 }),
  ],
  error: [{ status: "FAILED", completed: false, error: "AX-1", supplierError: FAILURE }],
};
conformance({ transport: connect, backend: (scene) => platform(SCENES[scene]) });

describe("in a session", () => {
  conformance({
    transport: (options) => connect({ ...options, session: true }),
    backend: (scene) => platform(SCENES[scene]),
    remembers: (sent) =>
      expect([sent.includes("/sessions/s1/messages"), sent.includes(QUESTION)]).toEqual([true, false]),
  });

  test("its settings are saved when it is made, and merged in when they change", async () => {
    const { reload, state, store } = await ask([DONE], {
      session: true,
      budget: { maxCost: 1 },
      body: { criteria: "Brief" },
    });
    await store.send({ text: "Again" });
    await reload({ budget: { maxIterations: 3 } }).store.send({ text: "And dinner?" });
    expect(Object.values(state.sessions)).toMatchObject([
      { executionConfig: { criteria: "Brief", executionParams: { budget: { maxCost: 1, maxIterations: 3 } } } },
    ]);
    expect(state.calls.filter((call) => call.startsWith("PUT"))).toHaveLength(1);
  });

  test("feedback becomes a reaction to that answer, and can be taken back", async () => {
    const { store, message, state } = await ask([DONE], { session: true });
    await store.send({ text: "And dinner?" });
    const reactions = () => state.sessions.s1.messages.map(({ reaction }) => reaction);
    store.feedback({ id: message.id, feedback: { rating: "down" } });
    await expect.poll(reactions).toEqual([undefined, "DISLIKE", undefined, undefined]);
    store.feedback({ id: message.id, feedback: null });
    await expect.poll(reactions).toEqual([undefined, null, undefined, undefined]);
  });

  test("its messages load in order, and a question still unanswered resumes", async () => {
    const { state, transport, url } = await ask([DONE], { session: true });
    state.sessions.s1.messages = [
      { id: "c", sequence: 3, role: "user", content: "Later", requestId: "run-1" },
      { id: "b", sequence: 2, role: "assistant", content: "Noted.", reaction: "LIKE" },
      {
        id: "a",
        sequence: 1,
        role: "user",
        content: "",
        attachments: [{ url: "https://files.example/a", name: "a.png" }],
      },
    ];
    expect(await transport.history({ threadId: "t" }, {})).toEqual([]);
    const { store, last } = chat(connect({ url, session: "s1" }));
    onTestFinished(store.subscribe(() => {}));
    await expect.poll(() => store.getState().loading).toBe(false);
    expect(store.getState().messages).toMatchObject([
      { parts: [{ kind: "file", name: "a.png" }] },
      { feedback: { rating: "up" } },
      { role: "user" },
      { role: "assistant" },
    ]);
    await expect.poll(() => messageText(last())).toBe("Start at the market.");
    expect(state.runs).toHaveLength(1);
  });
});

describe("the request", () => {
  test("variables, tasks and execution parameters go where the platform reads them", async () => {
    const options = {
      variables: { tone: "brief" },
      tasks: [{ name: "Find", description: "Find markets" }],
      expectedOutput: { type: "object" },
      contextOverflowStrategy: "summarize",
      budget: { maxCost: 0.25, maxDurationSeconds: undefined },
      executionParams: { maxTokens: 900, maxIterations: 8 },
      body: { criteria: "Cheap" },
    };
    const { state } = await ask([DONE], options, {}, { context: () => ({ city: "Porto", input: "Not the question" }) });
    expect(state.runs).toEqual([
      {
        id: "a1",
        query: { input: "Plan a day in Porto", tone: "brief", city: "Porto" },
        tasks: [{ name: "Find", description: "Find markets", dependencies: [] }],
        criteria: "Cheap",
        runResponseGeneration: true,
        executionParams: {
          maxTokens: 900,
          outputFormat: "json",
          expectedOutput: '{"type":"object"}',
          contextOverflowStrategy: "summarize",
          budget: { maxCost: 0.25, maxIterations: 8 },
        },
      },
    ]);
  });

  test("an answer with no text is left out of the history", async () => {
    const { store, state } = await ask([{ status: "FAILED" }]);
    await store.send({ text: "Again" });
    expect(state.runs[1].history).toEqual([{ role: "user", content: "Plan a day in Porto" }]);
  });

  test.each([
    [{ agentId: "" }, /agentId/],
    [{ outputFormat: "json" }, /expectedOutput/],
    [{ variables: { input: "a" } }, /named "input"/],
    [{ session: true, variables: {} }, /in a session/],
    [
      {
        tasks: [
          { name: "a", dependencies: ["b"] },
          { name: "b", dependencies: ["a"] },
        ],
      },
      /"a".*cycle/,
    ],
  ])("%j is refused before anything is billed", (options, problem) => {
    expect(() => connect({ url: "/a", ...options })).toThrow(problem);
  });

  test("an upload reaches the bucket without the key, the host's fetch or its cookies", async () => {
    const puts = [];
    const bucket = await serveFetch(async (request) => {
      puts.push([
        request.method,
        await request.text(),
        request.headers.get("content-type"),
        `${[...request.headers]}`.includes(KEY),
      ]);
      return new Response("");
    });
    const addingKey = (url, init) => fetch(url, { ...init, headers: [...new Headers(init.headers), ["x-proxy", KEY]] });
    const { transport, store, state } = await open([DONE], { fetch: addingKey }, { bucket });
    const upload = (file) => transport.upload({ file }, { onProgress() {} });
    const { url } = await upload(new File(["png"], "map.png", { type: "image/png" }));
    await store.send({
      text: "Where?",
      attachments: [
        { url, name: "map.png", mediaType: "image/png" },
        { name: "a.csv", mediaType: "text/csv", base64: "YSxi" },
      ],
    });
    expect(puts).toEqual([
      ["PUT", "png", "image/png", false],
      ["PUT", "a,b", "text/csv", false],
    ]);
    expect(state.runs[0].attachments).toEqual([
      { url: "https://files.example/map.png", name: "map.png", type: "image", mimeType: "image/png" },
      { url: "https://files.example/a.csv", name: "a.csv", type: "document", mimeType: "text/csv" },
    ]);
    await expect(upload(new File([new Uint8Array(26 * 2 ** 20)], "big.pdf"))).rejects.toThrow(/big\.pdf.*25 MB/);
  });
});

describe("submitting and polling", () => {
  test("the host is given the execution id", async () => {
    const signals = [];
    const { message } = await ask([DONE], {}, {}, { onSignal: (signal) => signals.push(signal) });
    expect([message.meta, signals]).toMatchObject([
      { executionId: "run-1" },
      [{ name: "execution", data: { executionId: "run-1" } }],
    ]);
  });

  test("neither a poll address nor a redirect takes the key to another server", async () => {
    const elsewhere = vi.fn(() => Response.json(DONE));
    const other = await serveFetch(elsewhere);
    const named = await ask([DONE], {}, { reply: () => Response.json({ data: `${other}/sdk/agents/run-1/result` }) });
    const redirected = await ask([status(307, { location: other })]);
    expect([named.message.status, redirected.message.error.message]).toEqual([
      "done",
      expect.stringMatching(/redirects/),
    ]);
    expect(elsewhere).not.toHaveBeenCalled();
  });

  test("a reply that is already the result is not polled", async () => {
    const { message, state } = await ask(
      [],
      {},
      { reply: () => Response.json({ status: "SUCCESS", data: { output: "Now" } }) },
    );
    expect([messageText(message), state.calls.length]).toEqual(["Now", 1]);
  });

  test.each([
    [503, "server"],
    [497, "rate-limited"],
  ])("a submission that meets HTTP %i is not sent again", async (code, cause) => {
    const reply = () => Response.json({ error: "AX-9", supplierError: "Busy" }, { status: code });
    const { message, state } = await ask([DONE], {}, { reply });
    expect([message.status, message.error, state.calls.length]).toMatchObject([
      "failed",
      { code: cause, detail: "Busy" },
      1,
    ]);
  });

  test("waits grow, are jittered, and honour Retry-After up to a minute", async () => {
    const waits = [];
    const real = setTimeout;
    const timers = vi.spyOn(globalThis, "setTimeout").mockImplementation((wake, ms, ...rest) => {
      if (wake.name !== "wake") return real(wake, ms, ...rest);
      waits.push(ms);
      return real(wake);
    });
    onTestFinished(() => timers.mockRestore());
    const polls = [
      ...Array(20).fill(running()),
      status(429, { "retry-after": "9" }),
      status(503, { "retry-after": "900" }),
      DONE,
    ];
    await ask(polls, { pollInterval: undefined });
    const ratios = waits.slice(0, 20).map((wait, index) => wait / (500 * 1.1 ** index));
    expect(ratios.filter((ratio) => ratio < 0.8 || ratio > 1.2)).toEqual([]);
    expect(new Set(ratios).size).toBe(20);
    expect([waits[20] >= 9000, waits[21]]).toEqual([true, 60_000]);
  });

  test.each([
    ["polls keep failing", [running({ steps: [SEARCH] }), ...Array(6).fill(status(502))], {}],
    ["the key is refused", [running({ steps: [SEARCH] }), status(401)], {}],
    ["time runs out", [running({ steps: [SEARCH] })], { pollTimeout: 0 }],
  ])("when %s, a reload resumes the same execution", async (_, polls, options) => {
    const { message, reload, state } = await ask([...polls, success({ steps: [FOUND], output: "Go." })], options);
    expect(message.status).toBe("disconnected");
    const { store, last } = reload();
    await store.retry();
    await expect.poll(() => last().status).toBe("done");
    expect([last().parts, submissions(state)]).toMatchObject([
      [{ title: "Web Search", status: "done" }, { text: "Go." }],
      1,
    ]);
  });

  test("a run that the platform has forgotten fails, and only then does Retry submit again", async () => {
    const { store, last, state } = await ask([status(404)]);
    await store.retry();
    expect([last().status, submissions(state)]).toEqual(["failed", 1]);
    await store.retry();
    expect(submissions(state)).toBe(2);
  });
});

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
    expect(message.parts.map(({ text }) => text)).toEqual([
      "I cannot.",
      "This run was blocked by PII check: Personal data",
      "A tool failed.",
      "The agent reported NEW_CODE.",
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
          native: { category: "other", name: "outputs/plan.csv" },
        },
        { mediaType: "model/gltf-binary", expiresAt: Date.UTC(2031, 2, 1), native: { category: "model-3d" } },
      ],
      [],
    ]);
  });
});

fuzz({
  decoder: () => createDecoder({ tasks: [{ name: "Find", dependencies: [] }] }),
  input: (data) => data,
  samples: [
    running({ steps: [{ ...FOUND, id: "a", task: "Find", start_time: "2031-03-01" }] }, { progress: { stage: "a" } }),
    running({
      intermediate_steps: [
        { agent: "mentalist", output: [{ name: "Find", agent: "Guide", dependencies: ["Find"] }, "a"] },
        OLDER,
      ],
    }),
    success({
      output: { a: 1 },
      artifacts: [{ name: "a", url: "b" }],
      governance: { status: "BLOCKED" },
      executionStats: { credits: 1, diagnosticErrorCodes: ["A"] },
    }),
    { status: "FAILED", data: { error: "a" } },
  ],
});
