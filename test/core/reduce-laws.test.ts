import { messageFlow, reduce } from "agentpane/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deepFreeze, play } from "../support/events.js";

const settings = { seed: 20311, numRuns: 400 };
const id = fc.constantFrom("a", "b", "c", "text#0", "__proto__");
const words = fc.string({ unit: "grapheme", maxLength: 6 });
const some = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { requiredKeys: ["type"] });
const kind = fc.constantFrom(
  ..."text reasoning step step draft table source approval action notice native acme".split(" "),
);
const status = fc.constantFrom("pending", "running", "waiting", "done", "failed");
const fields = { kind, id, parentId: id, stepId: id, status, text: words, input: fc.jsonValue({ maxDepth: 2 }) };
const path = fc.constantFrom("", "/a", "/a/0", "/a/-", "/__proto__/x", "/constructor/prototype/x");

const wellFormed = fc.oneof(
  { weight: 3, arbitrary: some("text", { text: words, id }) },
  some("text", { text: words, parentId: id }),
  { weight: 2, arbitrary: some("reasoning", { text: words, id, parentId: id }) },
  some("draft", { text: words, title: words }),
  { weight: 6, arbitrary: some("part", { part: fc.record(fields, { requiredKeys: [] }) }) },
  some("start", { reset: fc.boolean(), runId: id }),
  some("status", { text: words }),
  some("trace", { title: words, done: fc.boolean() }),
  some("remove", { id }),
  some("meta", { meta: fc.dictionary(id, words) }),
  some("signal", { name: id, data: words }),
  some("state", {
    state: fc.jsonValue({ maxDepth: 2 }),
    patch: fc.array(
      fc.record({ op: fc.constantFrom("add", "remove", "move", "copy"), path, from: path, value: words }),
    ),
  }),
  some("end", {
    outcome: fc.constantFrom("done", "stopped", "failed", "disconnected"),
    usage: fc.record({ cost: fc.double() }),
  }),
);
const anything = fc.anything({
  withBigInt: true,
  withDate: true,
  withNullPrototype: true,
  withSparseArray: true,
  maxDepth: 2,
});
const field = fc.constantFrom(
  ..."type text id part kind rows items status at patch meta error usage startedAt".split(" "),
);
const damaged = fc
  .tuple(wellFormed, field, anything, fc.boolean())
  .map(([event, name, value, inside]) =>
    inside && event.part ? { ...event, part: { ...event.part, [name]: value } } : { ...event, [name]: value },
  );
const anyEvents = fc.array(
  fc.oneof({ weight: 6, arbitrary: wellFormed }, { weight: 2, arbitrary: damaged }, anything),
  {
    minLength: 1,
    maxLength: 40,
    size: "max",
  },
);

test("any events leave frozen input alone, and make plain JSON that carries on the same after a round trip", () => {
  fc.assert(
    fc.property(anyEvents, (events) => {
      let message: unknown;
      let revived: unknown;
      for (const event of events) {
        message = deepFreeze(reduce(message, deepFreeze(event)));
        revived = JSON.parse(JSON.stringify(reduce(revived, event)));
      }
      expect(revived).toEqual(message);
      expect(new Set(message.parts.map((part) => part.id)).size).toBe(message.parts.length);
      expect(messageFlow(message).length).toBeLessThanOrEqual(message.parts.length);
      expect({}.x).toBeUndefined();
    }),
    settings,
  );
});

test("after any events and an end, nothing is still running", () => {
  fc.assert(
    fc.property(anyEvents, (events) => {
      const message = play([...events, { type: "end" }]);
      expect(message.status).not.toBe("running");
      expect(message.parts.filter((part) => part.kind === "step" && part.status === "running")).toEqual([]);
      expect(messageFlow(message).filter(({ trace }) => trace && trace.endedAt === undefined)).toEqual([]);
    }),
    settings,
  );
});

test("how text is cut into chunks never changes the result", () => {
  fc.assert(
    fc.property(
      fc.array(wellFormed, { maxLength: 30, size: "max" }),
      fc.integer({ min: 1, max: 3 }),
      (events, size) => {
        const cut = events.flatMap((event) =>
          /^(text|reasoning|draft)$/.test(event.type) && event.text
            ? event.text.match(new RegExp(`[^]{1,${size}}`, "g")).map((text) => ({ ...event, text }))
            : event,
        );
        expect(play(cut)).toEqual(play(events));
      },
    ),
    { ...settings, numRuns: 1500 },
  );
});
