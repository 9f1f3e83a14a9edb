import {
  type Check,
  type Checks,
  checkFields,
  each,
  flag,
  number,
  object,
  oneOf,
  type Report,
  text,
  usage,
} from "../../check-fields.js";
import { checkPart } from "../../check-part.js";
import { compact, isObject, type Json, type JsonObject, toJson } from "../../json.js";
import { isKind, isRequest, isTraced } from "../../kinds.js";
import type { Message } from "../../message.js";
import type { CustomPart, Part } from "../../parts.js";
import { isTime, STATUSES } from "./head.js";
import { need } from "./unreadable.js";

/** Unlike an event, which keeps what it can, a stored record with one bad field is damaged. */
function record(needed: string, checks: Checks): Check {
  return (value) => {
    if (!isObject(value)) return undefined;
    const fields = checkFields(value, checks, (field) => need(false, `a "${field}" is not valid`));
    for (const field of needed.match(/\w+/g) ?? []) need(field in fields, `a "${field}" is missing`);
    return fields;
  };
}

function every(check: Check): Check {
  return (value) => {
    const items = Array.isArray(value) ? value.map(check) : undefined;
    return items?.includes(undefined) ? undefined : (items as Json[]);
  };
}

const time: Check = (value) => (isTime(value) ? value : undefined);
const answerFields = record("id decision", {
  ...each(text, "id reason"),
  decision: oneOf("approve", "reject", "cancel"),
});
/** `null` is a value in `values` and `output`. */
const answer: Check = (value) => (isObject(value) ? { ...value, ...(answerFields(value) as JsonObject) } : undefined);
const traces = every(record("id startedAt", { ...each(text, "id title"), ...each(number, "startedAt endedAt") }));
const identity = record("id kind", each(text, "id kind runId wireId"));
const storeOnly = record("", { answer, traceId: text });

/** Texts and files have no limit of size here, since a question's had none when it was sent. */
function checkStoredPart(value: JsonObject, kind: string, report: Report): JsonObject | undefined {
  const unlimited = Object.entries(value).filter(
    ([field, content]) => /^(text|base64)$/.test(field) && typeof content === "string",
  );
  const blanked = unlimited.map(([field]) => [field, ""]);
  const fields = checkPart({ ...value, ...Object.fromEntries(blanked) }, kind, report);
  return fields && { ...fields, ...Object.fromEntries(unlimited) };
}

/** A part that no run added has not been checked, and a field of the wrong type would damage its thread. */
export function withoutBadFields(part: Part): Part {
  if (part.runId) return part;
  const { id, kind, wireId, answer, edits, traceId } = part as CustomPart;
  const fields = checkStoredPart(toJson(part) as JsonObject, kind, () => {});
  return compact({ id, kind, wireId, answer, edits, traceId, ...fields });
}

export function readPart(value: Json): Part {
  const named = identity(value) as JsonObject | undefined;
  need(named && isObject(value), "a part is not an object");
  const { id, kind, runId, wireId, answer = null, traceId = null, edits = null } = named;
  const fields = checkStoredPart(value, `${kind}`, (problem) => need(false, problem));
  const unchecked = compact({ id, kind, runId, wireId }) as unknown as Part;
  const kept = isRequest(unchecked) || isTraced(unchecked) ? (storeOnly({ answer, traceId, edits }) as JsonObject) : {};
  const part = { ...fields, ...kept, ...unchecked } as Part;
  need(!isKind(part, "text", "reasoning", "draft") || typeof part.text === "string", "a text is missing");
  return part;
}

/** A stored message, checked. `resolve` gives the part that an item of `parts` holds or names. */
export function readMessage(value: Json | undefined, resolve: (item: Json) => Part): Message {
  const parts: Check = (items) => {
    if (!Array.isArray(items)) return undefined;
    const read = items.map(resolve);
    return new Set(read.map(({ id }) => id)).size === read.length ? (read as unknown as Json) : undefined;
  };
  const content = { parts, traces, usage, meta: object };
  const run = record("id startedAt", {
    ...each(text, "id wireId cursor"),
    ...each(every(number), "firedSignals signalsToSkip"),
    startedAt: time,
    heard: flag,
    answers: every(answer),
    before: record("parts", content),
    impliedSteps: every(text),
    cut: record("steps", { traceId: text, steps: every(record("id", { id: text, status: text })) }),
  });
  const fields = record("id role parts", {
    ...content,
    ...each(text, "id parentId"),
    role: oneOf("user", "assistant"),
    status: oneOf(...STATUSES),
    createdAt: time,
    error: record("message", { ...each(text, "message code detail"), status: number }),
    feedback: record("rating", { rating: oneOf("up", "down"), comment: text }),
    answers: every(answer),
    run,
  })(value ?? null);
  need(isObject(fields), "a message is not an object");
  const { statusText, ...message } = fields;
  return { parentId: null, meta: {}, ...message } as unknown as Message;
}
