import fc from "fast-check";

// None of these reads as "undefined" or "NaN", so either on screen is the widget's own doing.
const ODD = [
  ...[null, true, false, 0, -1, 0.5, 1e21, -1e308, 1e308, 5e-324, 8.7e15, { $number: "9007199254740993" }],
  ...["", " ", "\n", "0", "null", "{", "[]", "{}", "a", "__proto__", "constructor", "toString", "\ud800", "\u202e"],
  ...["2030-02-31", "../../x", "javascript:1", "<b>", "{count}", "$&", "long".repeat(500)],
  ...[[], [null], [[]], [[null]], [{}], ["a", 1, null], [[1], [1, 2, 3]], [{ a: { b: [] } }]],
  ...[{}, { a: null }, { length: 3 }, { name: {} }, { id: [] }, { toString: 1 }, { $number: "x" }, { 0: "a", 1: "b" }],
  JSON.parse('{"__proto__":{"polluted":1}}'),
];

const usage = { inputTokens: 9, outputTokens: 3, calls: 2, cost: 0.2, currency: "EUR", durationMs: 900 };
const times = { startedAt: 1.9e12, endedAt: "2030-03-17T17:46:45Z" };
const titled = { title: "Title", description: "About" };
const table = {
  columns: ["region", { name: "sales", type: "int64" }, { name: "day", type: "date" }],
  rows: [["North", 1, "2030-01-01"], { region: "South", sales: 2.5, day: "2030-01-02" }],
};
const schema = {
  type: "object",
  required: ["name"],
  properties: {
    name: { type: "string", title: "Name", description: "Who", minLength: 1, pattern: "^a", default: "a" },
    count: { type: "integer", minimum: 0, maximum: 9, multipleOf: 1 },
    day: { type: "string", format: "date" },
    size: { enum: ["s", "m"] },
    tags: { type: "array", items: { enum: ["x", "y"] }, uniqueItems: true, maxItems: 2 },
    either: { anyOf: [{ type: "boolean" }, { type: "null" }] },
    choice: { oneOf: [{ const: 1, title: "One" }, { const: 2 }] },
    map: { type: "object", additionalProperties: { type: "number" } },
    children: { type: "array", items: { $ref: "#" } },
  },
};
const values = { name: "a", count: 1, day: "2030-01-01", size: "s", tags: ["x"], map: { k: 1 }, children: [{}] };

const PARTS = [
  { kind: "text", text: "Words [^s] and **more**" },
  { kind: "reasoning", text: "Thought", parentId: "p" },
  { kind: "draft", text: "Draft", title: "Title", icon: "checkmark" },
  { kind: "step", id: "p", title: "Step", parentId: "q", input: { a: [1] }, output: "Out", usage, ...times },
  { kind: "step", id: "q", text: "Text", status: "failed", agent: "Sub", parentId: "p", dependsOn: ["p"], ...times },
  { kind: "table", id: "t", ...titled, ...table, index: ["a", "b"], totalRows: 9, query: "select 1" },
  {
    kind: "chart",
    ...titled,
    figure: {
      data: [
        { type: "bar", name: "Bars", x: ["a", "b"], y: [1, 2], marker: { color: "red" } },
        { type: "scatter", x: ["a", "b"], y: { dtype: "i1", bdata: "AQI=" }, text: ["c", "d"] },
      ],
      layout: { title: { text: "Chart" }, xaxis: { title: { text: "X" } }, height: 300, annotations: [{ text: "A" }] },
    },
  },
  { kind: "chart", figure: { data: [{ type: "pie", labels: ["a", "b"], values: [1, 2] }] } },
  {
    kind: "graph",
    ...titled,
    nodes: [{ id: "a", label: "A", group: 1, groupLabel: "One", properties: { k: 1 } }, { id: 2 }],
    edges: [{ id: "e", source: "a", target: 2, label: "To", group: "g", properties: { k: 1 } }],
  },
  { kind: "file", name: "a.csv", mediaType: "text/csv", text: "a,b\n1,2" },
  { kind: "file", name: "a.png", mediaType: "image/png", base64: "AAAA" },
  { kind: "file", name: "a.pdf", url: "data:,a", size: 10, expiresAt: 4e12 },
  {
    kind: "source",
    id: "s",
    title: "Source",
    url: "/source",
    stepId: "p",
    data: { a: 1 },
    items: [
      { type: "document", title: "Page", url: "/page", text: "Snippet", properties: { page: 1 } },
      { type: "records", ...table },
      { type: "code", language: "python", text: "x = 1" },
      { type: "image", base64: "AAAA", mediaType: "image/png" },
    ],
  },
  { kind: "approval", ...titled, tool: "send", schema, values, editable: true, stepId: "p", expiresAt: 4e12 },
  { kind: "sign-in", ...titled, connection: "db", method: "device-code", url: "/sign-in", code: "AB", expiresAt: 4e12 },
  { kind: "action", name: "open", input: { a: 1 } },
  { kind: "suggestions", prompts: ["One", "Two"] },
  { kind: "notice", level: "warning", text: "Careful", code: "length" },
  { kind: "native", native: { a: 1 } },
];

const OTHERS = [
  { type: "status", text: "Working", at: 1.9e12 },
  { type: "trace", title: "Trace", done: true },
  { type: "reasoning", text: "Thought", id: "r", parentId: "p" },
  { type: "draft", text: "Draft", title: "Title" },
  { type: "remove", id: "t" },
  { type: "meta", meta: { a: 1 } },
  { type: "state", state: { a: 1 }, patch: [{ op: "add", path: "/b", value: 1 }] },
  { type: "signal", name: "go", data: { a: 1 } },
];

/** The path to each value inside this one. */
function paths(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...paths(value[key]).map((rest) => [key, ...rest])]);
}

function put(value, [key, ...rest], odd) {
  if (key === undefined) return odd;
  if (typeof value !== "object" || value === null) return value;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: put(value[key], rest, odd) });
}

/** A sound value with a few of its fields, at any level, missing or wrong. */
function spoiled(sound) {
  const change = fc.tuple(fc.constantFrom(...paths(sound)), fc.constantFrom(undefined, ...ODD));
  return fc
    .array(change, { minLength: 1, maxLength: 4 })
    .map((changes) => changes.reduce((value, [path, odd]) => put(value, path, odd), sound));
}

const events = [
  ...PARTS.map(({ kind, ...fields }) => spoiled(fields).map((part) => ({ type: "part", part: { kind, ...part } }))),
  ...OTHERS.map(spoiled),
];

/** Every kind of part and event, each spoiled, in any order, and a spoiled end. */
export const roughAnswer = fc.noBias(
  fc.record({
    middle: fc.tuple(...events).chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
    last: spoiled({ usage: { ...usage, budget: { calls: 5, cost: 1, durationMs: 9000 } }, at: 1.9e12, error: null }),
  }),
);
