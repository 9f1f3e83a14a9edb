import type { Json } from "../core/json.js";
import { LimitError, limits } from "../core/limits.js";
import { tryParseJson } from "../core/parse-json.js";
import { type Reply, readText } from "./send.js";
import { summarise, WireError } from "./wire-error.js";

/** One server-sent event, or one line of NDJSON. */
export interface Frame {
  readonly text: string;
  /** Absent where the text is not JSON, as with `[DONE]`. */
  readonly data: Json | undefined;
  /** The `event:` and `id:` fields. */
  readonly name?: string;
  readonly id?: string;
}

/** Whether a frame began as a JSON object and is not one, so that something was lost. */
export function isGarbled({ data, text }: Frame): boolean {
  return data === undefined && /^\s*\{/.test(text);
}

/** Reads SSE or, if `sse` is false, NDJSON. Both are lines, so one loop holds the line ends and the limit. */
async function* streamFrames(chunks: AsyncIterable<string>, sse: boolean): AsyncIterable<Frame> {
  let fields: { data?: string; event?: string; id?: string } = {};

  /** The frame that a line completes, if it completes one. */
  function take(line: string): Frame | undefined {
    if (!sse) return line.trim() ? { text: line, data: tryParseJson(line) } : undefined;
    const { data, event, id } = fields;
    if (!line) {
      fields = {};
      return data === undefined ? undefined : { text: data, data: tryParseJson(data), name: event || undefined, id };
    }
    const [prefix = "", field] = /^(data|event|id)(?:: ?|$)/.exec(line) ?? [];
    const value = line.slice(prefix.length);
    if (field === "data") fields.data = data === undefined ? value : `${data}\n${value}`;
    if (field === "event") fields.event = value;
    if (field === "id" && !value.includes("\0")) fields.id = value;
    return undefined;
  }

  let rest = "";
  let afterReturn = false;
  for await (const chunk of chunks) {
    if (!chunk) continue;
    const lines = chunk.slice(afterReturn && chunk[0] === "\n" ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const frame = take(line);
      if (frame) yield frame;
    }
    if (rest.length + (fields.data?.length ?? 0) > limits.eventSize) throw new LimitError("eventSize");
  }
  // Hand-written servers forget the last line end. Such an event counts if it is whole, but its id may not be.
  const last = take(rest) ?? take("");
  if (last && (typeof last.data === "object" || last.text === "[DONE]")) yield { ...last, id: undefined };
}

/** The whole of a reply as JSON, with exact numbers. */
export async function readJson(reply: Reply): Promise<Json> {
  const data = tryParseJson(await readText(reply.text));
  if (data === undefined) throw unreadable(reply, "one JSON value");
  return data;
}

export function unreadable({ headers, head }: Reply, expected: string): WireError {
  const said = summarise(head);
  return new WireError(
    "format",
    `expected ${expected}, got ${headers.get("content-type") ?? "no content type"}${said ? ` (${said})` : ""}`,
  );
}

/** Reads a reply by its content type: SSE, NDJSON, or plain JSON as a single frame. */
export async function* readFrames(reply: Reply): AsyncIterable<Frame> {
  const type = reply.headers.get("content-type") ?? "";
  if (reply.status === 204) return;
  if (/event-stream/i.test(type)) yield* streamFrames(reply.text, true);
  else if (/ndjson|json-?l|stream\+json/i.test(type)) yield* streamFrames(reply.text, false);
  else if (/json/i.test(type)) yield { text: "", data: await readJson(reply) };
  else {
    await readText(reply.text, 2000);
    throw unreadable(reply, "text/event-stream or application/x-ndjson");
  }
}
