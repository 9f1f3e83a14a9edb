import { compact } from "../core/json.js";
import { isKind, type Part } from "../core/parts.js";
import type { RequestMessage } from "../core/transport.js";

const BULK = ["rows", "figure", "nodes", "edges", "base64"];

function without<T extends object>(value: T, fields: readonly string[]): T {
  return Object.fromEntries(Object.entries(value).filter(([field]) => !fields.includes(field))) as T;
}

function lighten(part: Part): Part {
  if (isKind(part, "table")) return without({ totalRows: part.rows?.length, ...part }, BULK);
  if (isKind(part, "chart", "graph")) return without(part, BULK);
  if (isKind(part, "file")) return without(part, ["base64", "text"]);
  if (isKind(part, "source")) return { ...part, items: part.items?.map((item) => without(item, BULK)) };
  return isKind(part, "approval") ? without(part, ["edits"]) : part;
}

/** The messages as `http` sends them: only the latest question keeps the bulk of its files. */
export function wireHistory(messages: readonly RequestMessage[]): object[] {
  const question = messages.findLast(({ role }) => role === "user");
  return messages.map((message) => {
    const { id, role, text, meta, status, feedback, parts } = message;
    return compact({
      id,
      role,
      text,
      meta,
      status,
      feedback,
      parts: message === question ? parts : parts.map(lighten),
    });
  });
}
