import { createChatStore, openRequests } from "agentpane/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lives, mistypedLives } from "./lives.js";
import { memoryStorage } from "./memory.js";

/** For a longer search, set `SEED` and `RUNS`. */
const settings = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 150) };

const tick = () => new Promise((resolve) => setImmediate(resolve));

async function open(storage, { runs = [], ...options }) {
  const queue = [...runs];
  const transport = {
    async *run(_, { signal }) {
      const { events, end } = queue.shift() ?? { events: [], end: { type: "end" } };
      yield* events;
      yield end ?? (await new Promise((resolve) => signal.addEventListener("abort", resolve)));
    },
  };
  const problems = [];
  const onError = ({ source, message }) => source === "storage" && problems.push(message);
  const store = createChatStore({ transport, storage, threadId: "t", onError, ...options });
  await store.readThread({ id: "t" });
  return { store, problems };
}

/** All that a store shows of its thread, on each branch. */
function contents(store) {
  const { threadId, messages, branches, composerText, threads } = store.getState();
  const others = Object.keys(branches)
    .sort()
    .map((id) => {
      store.showBranch({ id });
      return store.getState().messages;
    });
  const shown = [messages, ...others].map((branch) => branch.map(({ statusText, ...message }) => message));
  return { threadId, shown, branches, composerText, title: threads[0]?.title };
}

/** Lives a thread's life, saving at every other call, and then opens what was saved in a new store. */
async function reopened({ calls, ...options }) {
  const storage = memoryStorage();
  const first = await open(storage, options);
  const { store } = first;
  for (const { name, given, pick } of calls) {
    const { messages, branches } = store.getState();
    const requests = messages.slice(-1).flatMap(openRequests);
    const ids = /answer|keepEdits/.test(name)
      ? requests.map(({ id }) => id)
      : [...messages.map(({ id }) => id).reverse(), ...Object.keys(branches).sort()];
    const id = name === "renameThread" ? "t" : ids[pick % ids.length];
    // Data that is nested too deep is refused.
    Promise.resolve(store[name]({ id, ...given })).catch((thrown) => thrown.limit ?? first.problems.push(thrown.stack));
    await tick();
    if (pick % 2) await store.renameThread({ id: "t", title: store.getState().threads[0]?.title ?? "" });
  }
  store.stop();
  await store.renameThread({ id: "t", title: store.getState().threads[0]?.title || "Kept" });
  const second = await open(memoryStorage({ threads: [...storage.stored.values()] }), {});
  const [before, after] = [contents(store), contents(second.store)];
  for (const each of [store, second.store]) each.disconnect();
  return { before, after, problems: [...first.problems, ...second.problems] };
}

test("whatever a store holds, it saves and opens again, equal", async () => {
  const property = fc.asyncProperty(lives, async (life) => {
    const { before, after, problems } = await reopened(life);
    expect(problems).toEqual([]);
    expect(after).toEqual(before);
  });
  await fc.assert(property, settings);
}, 600_000);

test("whatever a host with no types passes, its thread opens again with every message and part", async () => {
  const outline = ({ shown }) => shown.map((branch) => branch.map(({ id, parts }) => [id, parts.length]));
  const property = fc.asyncProperty(mistypedLives, async (life) => {
    const { before, after, problems } = await reopened(life);
    expect(problems).toEqual([]);
    expect(outline(after)).toEqual(outline(before));
  });
  await fc.assert(property, settings);
}, 600_000);

const NO_CALLS = { calls: [] };
const said = (role, text, more) => ({ role, parts: [{ kind: "text", text }], ...more });
const parted = (part) => ({ type: "part", part });
const SEND = { name: "send", given: { text: "Hello" }, pick: 0 };
const APPROVE = { name: "answer", given: { decision: "approve" }, pick: 0 };
const saying = (...events) => ({ events, end: { type: "end" } });

test.each([
  [
    "times that are written as text, early in 1970 or far ahead",
    { runs: [saying(parted({ kind: "step", startedAt: "1970-02-01", endedAt: "+099999-01-01" }))], calls: [SEND] },
  ],
  [
    "a state that was patched to null",
    { runs: [saying({ type: "state", patch: [{ op: "replace", path: "", value: null }] })], calls: [SEND] },
  ],
  [
    "costs whose sum no number holds",
    {
      runs: [parted({ kind: "approval" }), { type: "start" }].map((event) => ({
        events: [event],
        end: { type: "end", usage: { cost: -1e308 } },
      })),
      calls: [SEND, APPROVE],
    },
  ],
  [
    "a request that took the id of a part from an earlier run",
    {
      runs: [
        saying(parted({ kind: "table", id: "a" }), parted({ kind: "approval" })),
        { events: [{ type: "remove", id: "a" }, parted({ kind: "approval", id: "a" })] },
      ],
      calls: [SEND, APPROVE],
    },
  ],
  [
    "a host's empty answer with no question, which is tried again",
    { messages: [{ role: "assistant", parts: [], status: "failed" }], calls: [{ name: "retry", pick: 0 }] },
  ],
  [
    "the answer to a host's request whose wireId is blank",
    { messages: [{ role: "assistant", parts: [{ kind: "approval", wireId: "" }] }], calls: [APPROVE] },
  ],
  [
    "a host's table that is over a limit",
    { messages: [{ role: "assistant", parts: [{ kind: "table", columns: Array(2001).fill("c") }] }], ...NO_CALLS },
  ],
])("a thread opens again, equal, with %s", async (_, life) => {
  const { before, after, problems } = await reopened(life);
  expect([after, problems]).toEqual([before, []]);
});

test("a host's messages and parts that share an id are all kept, and are read as a run's would be", async () => {
  const parts = [
    { id: 1, kind: "table", columns: ["a"], data: [[2n ** 64n]], title: null },
    { id: 1, kind: "text" },
  ];
  const messages = [said("user", "Hello", { id: "turn" }), { id: "turn", role: "assistant", parts, error: "Timeout" }];
  const { before, after } = await reopened({ messages, ...NO_CALLS });
  expect(after).toEqual(before);
  expect(after.shown[0]).toMatchObject([
    { id: "turn" },
    {
      parentId: "turn",
      error: { message: "Timeout" },
      parts: [
        { id: "1", rows: [[{ $number: "18446744073709551616" }]] },
        { id: "part#1", wireId: "1", text: "" },
      ],
    },
  ]);
});

test("feedback that is not valid is left out of the stored message, which still opens", async () => {
  const calls = [SEND, { name: "feedback", given: { feedback: { rating: "good" } }, pick: 0 }];
  const { after, problems } = await reopened({ runs: [saying({ type: "text", text: "Hi" })], calls });
  expect([after.shown[0].map(({ feedback }) => feedback), problems]).toEqual([[undefined, undefined], []]);
});
