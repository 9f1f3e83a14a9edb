import {
  messageDownloads,
  messageFlow,
  messageSources,
  messageSuggestions,
  messageText,
  openRequests,
} from "agentpane/core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readEntries, writeEntries } from "../../src/core/saving/format/entries.js";
import { readHead } from "../../src/core/saving/format/head.js";
import sample from "../samples/stored/thread-v1.json";
import { end, kinds, play, text } from "../support/events.js";
import { changed, changes, paths } from "./damage.js";
import { memoryStorage } from "./memory.js";
import { isStored, openTab } from "./tabs.js";

const variant = (id, head, entries) => ({
  head: { ...sample.head, id, updatedAt: sample.head.updatedAt + 1, ...head },
  entries: { ...sample.entries, ...entries },
});

test("the sample of format 1 opens, and opening it writes nothing", async () => {
  const storage = memoryStorage({ threads: [sample] });
  const { store, texts, errors } = await openTab(storage);
  const { messages, branches, threads, composerText } = store.getState();
  expect(texts()).toEqual([
    "Revenue by region in 2030",
    "The north leads, with **$1,240** [^q1].",
    "Archive these",
    "",
  ]);
  expect(kinds(messages[1]).join(" ")).toBe("reasoning step source text table chart graph file native acme.order");
  expect(messages[1].parts[4].rows[1]).toEqual(["South", { $number: "7300000000000000124" }, { $number: "NaN" }]);
  expect(openRequests(messages[3])).toMatchObject([{ id: "a1", edits: { draft: { limit: 900 } } }]);
  expect([branches[messages[0].id].length, composerText, threads[0].title]).toEqual([
    2,
    "And by month",
    "Sales in 2030",
  ]);
  await store.newThread();
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect([errors, storage.saves]).toEqual([[], []]);
});

const keyOf = (prefix) => Object.keys(sample.entries).find((key) => key.startsWith(prefix));

test.each([
  ["from a newer version", "newer", variant("bad", { version: 2 })],
  ["with a damaged head", "damaged", variant("bad", { revision: "x" })],
  ["that lacks a message", "damaged", variant("bad", {}, { [keyOf("message:")]: null })],
  ["that lacks a part", "damaged", variant("bad", {}, { [keyOf("part:")]: null })],
  [
    "with rows that are no list",
    "damaged",
    variant("bad", {}, { [keyOf("part:")]: { id: "t", kind: "table", rows: 1 } }),
  ],
])("a thread %s is reported and left untouched, while the others open", async (_, problem, bad) => {
  const storage = memoryStorage({ threads: [bad, sample] });
  const { store, errors, ask, texts } = await openTab(storage);
  await store.openThread({ id: "sample" });
  await store.openThread({ id: "bad" });
  await store.renameThread({ id: "bad", title: "Other" });
  expect([store.getState().threadId, texts().length]).toEqual(["sample", 4]);
  await ask("More", text("Fine"), end());
  await isStored(storage, "sample", "Fine");
  expect(errors).toMatchObject([{ source: "storage", code: problem }]);
  expect(store.getState().threads.find(({ id }) => id === "bad").problem).toBe(problem);
  expect(storage.stored.get("bad")).toEqual(bad);
});

test("a store that is pointed at an unreadable thread starts another", async () => {
  const bad = variant("bad", { version: 2 });
  const storage = memoryStorage({ threads: [bad] });
  const { store, ask } = await openTab(storage, {}, { threadId: "bad" });
  await ask("More", text("Fine"), end());
  await isStored(storage, store.getState().threadId, "Fine");
  expect(storage.stored.get("bad")).toEqual(bad);
});

const SELECTORS = [messageFlow, messageText, messageSources, messageDownloads, messageSuggestions, openRequests];

test("whatever is changed in a stored thread, it opens and can be used, or is reported and left as it is", async () => {
  const outcomes = new Set();
  const property = fc.asyncProperty(changes, async (made) => {
    const thread = changed(made);
    const storage = memoryStorage({ threads: [thread], minimal: true });
    const before = JSON.stringify(storage.stored.get("sample"));
    const { store, errors, ask, last } = await openTab(storage, {}, { threadId: "sample" });
    const opened = store.getState().threadId === "sample";
    outcomes.add(opened);
    for (const message of store.getState().messages) {
      for (const select of SELECTORS) select(message);
    }
    expect(errors.map(({ source }) => source)).toEqual(opened ? [] : ["storage"]);
    if (!opened) {
      expect(JSON.stringify(storage.stored.get("sample"))).toBe(before);
      return;
    }
    await ask("More", text("Fine"), end());
    expect(last().status).toBe("done");
  });
  await fc.assert(property, { seed: 5, numRuns: 250 });
  expect(outcomes.size).toBe(2);
});

test("whichever field of the sample is missing or of another type, reading gives the thread or says that it is damaged", () => {
  const { version, ...head } = sample.head;
  let refused = 0;
  for (const path of paths({ head, entries: sample.entries }).filter(({ length }) => length > 1)) {
    for (const value of [undefined, null, "", "__proto__", -1, 1e300, [[]], { $number: "1" }]) {
      const thread = changed([[path, value]]);
      try {
        const read = readEntries(new Map(), readHead(thread.head), thread.entries, true);
        for (const { message } of read.values()) for (const select of SELECTORS) select(message);
      } catch (thrown) {
        if (thrown.problem !== "damaged") throw new Error(`${path} as ${JSON.stringify(value)}`, { cause: thrown });
        refused++;
      }
    }
  }
  expect(refused).toBeGreaterThan(1000);
});

test("the sample's cut run is resumed from its cursor, and its signal is not fired again", async () => {
  const onSignal = vi.fn();
  const tab = await openTab(memoryStorage({ threads: [sample] }), { resume: true }, { onSignal });
  const { messages, branches } = tab.store.getState();
  tab.store.showBranch({ id: branches[messages[0].id][0] });
  expect(tab.store.getState().messages.flatMap(({ status }) => status ?? [])).toEqual([
    "done",
    "failed",
    "disconnected",
  ]);
  void tab.store.retry();
  const run = await tab.run(0);
  expect([run.request.runId, run.request.cursor]).toEqual(["run-7", "3"]);
  expect(tab.last().parts.at(-1)).toMatchObject({ title: "Refund", status: "running" });
  await run.emit({ type: "start", reset: true }, { type: "signal", name: "refresh" }, text("Refunded."), end());
  expect([kinds(tab.last()).join(" "), onSignal.mock.calls]).toEqual(["approval sign-in action text", []]);
});

test("whatever events made a message, it is read back as it was written", () => {
  const fields =
    "id title text status rows items values figure parentId stepId expiresAt prompts usage edits answer data";
  const value = fc.oneof(fc.constantFrom("a", "b", "running", "pending", 1e300), fc.jsonValue({ maxDepth: 2 }));
  const loose = fc.dictionary(fc.constantFrom(...fields.split(" ")), value, { maxKeys: 3, noNullPrototype: true });
  const kind = fc.constantFrom(
    ..."text reasoning step draft table chart file source approval action notice x".split(" "),
  );
  const type = fc.constantFrom(..."start status trace text reasoning draft remove signal end".split(" "));
  const outcome = fc.constantFrom("done", "failed", "disconnected", "stopped");
  const event = fc.oneof(
    fc.tuple(kind, loose).map(([kind, more]) => ({ type: "part", part: { ...more, kind } })),
    fc.tuple(type, outcome, loose).map(([type, outcome, more]) => ({ text: "t", name: "n", outcome, ...more, type })),
  );
  const property = fc.property(fc.array(event, { minLength: 1, maxLength: 25 }), (events) => {
    const { statusText, ...message } = play(events);
    const entries = JSON.parse(JSON.stringify(Object.fromEntries(writeEntries(new Map(), [message], 1).entries)));
    expect(readEntries(new Map(), { messageCount: 1 }, entries, true).get(message.id).message).toEqual(message);
  });
  fc.assert(property, { seed: 5, numRuns: 600 });
});
