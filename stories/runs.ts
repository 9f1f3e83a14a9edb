import { type ChatEvent, defaultLabels, type Labels, type Message } from "agentpane";
import { type PartInput, reduce } from "agentpane/core";

const rows = [
  ["North", 412_300, 0.12, "00501"],
  ["South", 388_150, -0.04, "02134"],
  ["West", 301_920, 0.21, "93200"],
];

const step = (at: number, fields: object): ChatEvent => ({ type: "part", at, part: { kind: "step", ...fields } });

/** The working of one answer. Times are in milliseconds from its start. */
export const working: ChatEvent[] = [
  { type: "trace", at: 0, title: "Analysing sales" },
  { type: "reasoning", at: 300, text: "Growth needs **both quarters**, so I will query them side by side." },
  step(900, {
    id: "schema",
    title: "Read the schema",
    input: { table: "orders" },
    output: { columns: 14, rows: 48_210 },
  }),
  step(2100, { id: "compare", title: "Compare the quarters", status: "running", agent: "Analyst" }),
  step(2200, { id: "q1", parentId: "compare", title: "Query the first quarter", status: "running" }),
  step(2300, { id: "q2", parentId: "compare", title: "Query the second quarter", status: "running" }),
  step(5200, { id: "q1", status: "done", output: { rows: 3 } }),
  step(8800, { id: "q2", status: "done", output: { rows: 3 } }),
  step(9000, { id: "compare", status: "done", icon: "checkmark" }),
  step(9100, { id: "rates", title: "Fetch exchange rates", status: "running" }),
  step(11_400, { id: "rates", status: "failed", text: "Timed out, so the figures stay in dollars." }),
  { type: "draft", at: 11_600, text: "West grew fastest, while South fell" },
];

const answer: ChatEvent[] = [
  {
    type: "text",
    at: 14_000,
    text: "**West grew fastest**, up 21% on the first quarter.[^orders] North is still the largest region, at $412,300.",
  },
  {
    type: "part",
    part: { kind: "table", title: "Revenue by region", columns: ["region", "revenue", "growth", "depot"], rows },
  },
  { type: "text", text: "South fell 4%, mostly because one large order moved to July." },
  {
    type: "part",
    part: {
      kind: "source",
      id: "orders",
      title: "Orders",
      items: [{ type: "sql", text: "SELECT region, SUM(total) FROM orders GROUP BY 1" }],
    },
  },
  { type: "part", part: { kind: "suggestions", prompts: ["Why did South fall?", "Show it by month"] } },
  { type: "end", usage: { durationMs: 15_200, inputTokens: 2140, outputTokens: 310, calls: 3, cost: 0.0124 } },
];

export const wholeRun: ChatEvent[] = [...working, ...answer];

/** The events as they would come from a backend now, which sends no times. */
export function untimed(events: readonly ChatEvent[]): ChatEvent[] {
  return events.map(({ at, ...event }) => event);
}

/** A thread of questions, each with the events of its answer. */
export function thread(...turns: [question: string, events: readonly ChatEvent[]][]): Message[] {
  return turns.flatMap(([text, events], turn): Message[] => {
    const parentId = turn > 0 ? `a${turn - 1}` : null;
    const blank: Message = { id: `a${turn}`, role: "assistant", parentId: `q${turn}`, meta: {}, parts: [] };
    return [
      { id: `q${turn}`, role: "user", parentId, meta: {}, parts: [{ id: "t", kind: "text", text }] },
      events.reduce(reduce, blank),
    ];
  });
}

const part = (fields: PartInput): ChatEvent => ({ type: "part", part: fields });

/** An answer in Arabic with every kind of part. Its only Latin letters are capitals, in code. */
export const everything: ChatEvent[] = [
  step(0, { title: "قراءة الطلبات", input: { العام: 2031 } }),
  step(1200, { title: "حساب الربح" }),
  { type: "text", at: 3400, text: "الربح -8.5% في الربع الثاني.[^1]\n\n```\nSELECT SUM(PROFIT) FROM ORDERS\n```" },
  part({
    kind: "table",
    title: "الربح حسب المنطقة",
    columns: ["المنطقة", "الربح"],
    rows: [
      ["الشمال", -8.5],
      ["الجنوب", 12],
    ],
  }),
  part({ kind: "chart", title: "الطلبات", figure: { data: [{ type: "bar", x: ["الشمال", "الجنوب"], y: [31, 45] }] } }),
  part({
    kind: "graph",
    nodes: [
      { id: 1, label: "مصنع" },
      { id: 2, label: "متجر" },
    ],
    edges: [{ source: 1, target: 2 }],
  }),
  part({ kind: "file", name: "تقرير.CSV", mediaType: "text/csv", text: "1,2" }),
  part({ kind: "source", id: "1", title: "الطلبات", items: [{ type: "info", text: "حتى الأمس" }] }),
  part({ kind: "notice", level: "warning", limit: "rows" }),
  part({ kind: "sign-in", connection: "المستودع", method: "password" }),
  part({
    kind: "approval",
    title: "رد المبلغ",
    tool: "REFUND",
    schema: { properties: { المبلغ: { type: "number" } } },
    values: { المبلغ: 240 },
  }),
  { type: "end", usage: { calls: 2, inputTokens: 900 } },
];

const LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنه";

function disguise(text: string): string {
  return text.replace(/\{\w+\}|[a-z]/gi, (piece) =>
    piece.length > 1 ? piece : (LETTERS[Number.parseInt(piece, 36) - 10] ?? ""),
  );
}

/** Every label with its letters swapped for Arabic ones. It is no translation: it shows any English that is left. */
export const foreignLabels: Labels = Object.fromEntries(
  Object.entries(defaultLabels).map(([name, label]) => [
    name,
    disguise(typeof label === "string" ? label : label.other),
  ]),
);
