import { reduce } from "agentpane/core";
import { figure } from "./agent.js";

const events = [
  { type: "part", part: { kind: "step", title: "Reading the ledger" } },
  { type: "text", text: "Here is **last year**." },
  { type: "part", part: { kind: "chart", figure } },
  { type: "end" },
];

/** An earlier turn, for a server to render. */
export const history = [
  {
    id: "question",
    role: "user",
    parentId: null,
    meta: {},
    parts: [{ id: "text", kind: "text", text: "And before?" }],
  },
  events.reduce((message, event, index) => reduce(message, { ...event, at: 1_900_000_000_000 + index * 1000 }), {
    id: "answer",
    role: "assistant",
    parentId: "question",
    status: "running",
    meta: {},
    parts: [],
  }),
];
