import {
  type Checks,
  checkFields,
  each,
  flag,
  icon,
  list,
  listOf,
  number,
  object,
  oneOf,
  type Report,
  shape,
  text,
  time,
  usage,
} from "./check-fields.js";
import { isObject, type Json, type JsonObject } from "./json.js";
import { type Limit, LimitError, limits } from "./limits.js";

const BUILT_IN =
  /^(text|reasoning|step|draft|table|chart|graph|file|source|approval|sign-in|action|suggestions|notice|native)$/;

/** Without one of these a view would look empty, which is worse than saying that it could not be read. */
const CONTENT = /^(rows|figure|nodes|edges|base64|items)$/;

const shared: Checks = {
  ...each(text, "title text url base64 mediaType"),
  ...each(list, "columns rows"),
};
const item = shape({ ...shared, type: text, language: text, properties: object });

const CHECKS: Checks = {
  ...shared,
  ...each(text, "description parentId stepId agent query name tool connection code limit"),
  ...each(time, "startedAt endedAt expiresAt"),
  ...each(number, "totalRows size"),
  ...each(list, "nodes edges"),
  ...each(listOf(text), "dependsOn prompts"),
  figure: object,
  editable: flag,
  icon,
  usage,
  status: oneOf("pending", "running", "waiting", "done", "failed", "skipped", "stopped"),
  level: oneOf("info", "warning", "error"),
  method: oneOf("password", "api-key", "oauth", "device-code"),
  items: listOf((value) => {
    const fields = item(value);
    return isObject(fields) ? { type: "info", ...fields } : undefined;
  }),
};

function checkSize(fields: JsonObject, kind: string): void {
  const sizes: [Limit, Json | undefined, number?][] = [
    ["rows", fields.rows],
    ["columns", fields.columns],
    ["nodes", fields.nodes],
    ["edges", fields.edges],
    ["fileSize", fields.base64, 3 / 4],
    [kind === "file" ? "fileSize" : "textSize", fields.text],
  ];
  for (const [limit, value, scale = 1] of sizes) {
    if (((value as string | undefined)?.length ?? 0) * scale > limits[limit]) throw new LimitError(limit);
  }
  for (const inner of (fields.items ?? []) as JsonObject[]) checkSize({ ...inner, items: [] }, "file");
}

/**
 * The fields that an event may set on a part of this kind, or nothing if its content cannot be read.
 * Throws a `LimitError` for one that is too large.
 */
export function checkPart(given: JsonObject, kind: string, report: Report): JsonObject | undefined {
  const { id, kind: _, runId, wireId, ...fields } = given;
  if (!BUILT_IN.test(kind)) return fields;
  // Only the reader answers, and only the reducer places a part in a trace.
  const { answer, edits, traceId, ...own } = fields;
  // pandas calls a table's rows "data".
  const { data, ...table } = own;
  let readable = true;
  const checked = checkFields(
    kind === "table" ? { ...table, rows: own.rows ?? data ?? null } : own,
    CHECKS,
    (field) => {
      report(`The "${field}" of a ${kind} part is not valid.`);
      readable &&= !CONTENT.test(field);
    },
  );
  checkSize(checked, kind);
  return readable ? checked : undefined;
}
