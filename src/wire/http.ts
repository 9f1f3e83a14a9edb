import type { ChatEvent } from "../core/events.js";
import { isObject, type Json } from "../core/json.js";
import { pause } from "../core/replay.js";
import type { Capabilities, Transport } from "../core/transport.js";
import { type Frame, readFrames, unreadable } from "./frames.js";
import { wireHistory } from "./history.js";
import { extraBody, type Reply, send, type TransportOptions } from "./request.js";
import { endWith, WireError } from "./wire-error.js";

type RunIds = { threadId: string; runId: string };

export interface HttpOptions extends TransportOptions {
  /**
   * Turns one of the backend's own events into none, one or several of ours. `data` is its JSON or, if it is not
   * JSON, its text; `text` is always its text as written; `name` is its SSE event name. Default: the backend sends our events.
   */
  mapEvent?: (event: {
    data: Json;
    text: string;
    name: string | undefined;
  }) => ChatEvent | readonly ChatEvent[] | null | undefined;
  /** Where to GET the rest of a cut stream, with `Last-Event-ID`. Default: a cut stream is not resumed. */
  resumeUrl?: (run: RunIds) => string;
  /** Where to POST when the reader presses Stop, for a backend whose runs outlive their streams. */
  cancelUrl?: (run: RunIds) => string;
  /** What the backend can take. Default: everything but answers one by one. */
  capabilities?: Capabilities;
}

const ACCEPT = { accept: "text/event-stream, application/x-ndjson" };
const UNREADABLE: ChatEvent = { type: "part", part: { kind: "notice", level: "warning", code: "unreadable" } };

/** The frames of a reply. One that holds whole lines of JSON and not one event was misframed, not cut. */
async function* checkedFrames(reply: Reply, mapped: boolean): AsyncIterable<Frame> {
  let head = "";
  let understood = false;
  async function* text(): AsyncIterable<string> {
    for await (const chunk of reply.text) {
      if (head.length < 2000) head += chunk;
      yield chunk;
    }
  }
  for await (const frame of readFrames({ ...reply, text: text() }, true)) {
    understood ||= mapped || Boolean(frame.name || ([frame.data].flat()[0] as ChatEvent | undefined)?.type);
    yield frame;
  }
  if (!understood && /^[^:\n].*\}$/m.test(head)) {
    throw unreadable(reply, head, 'events with a "type", each as "data: JSON" and a blank line, or a line of NDJSON');
  }
}

/** The transport for a backend that speaks our events: it POSTs JSON, and reads SSE or NDJSON. */
export function http(options: HttpOptions): Transport {
  const { mapEvent, resumeUrl, cancelUrl } = options;
  if (typeof options.url !== "string")
    throw new TypeError('agentpane: http() needs a url, as in http({ url: "/api/agent" }).');

  /** What is not an event is passed on as it came, for the store to report. */
  function eventsOf({ data, text, name }: Frame): unknown[] {
    if (mapEvent) return [mapEvent({ data: data === undefined ? text : data, text, name }) ?? []].flat();
    if (data === undefined && !text.trim()) return name === "end" ? [{ type: name }] : [];
    if (text === "[DONE]") return [];
    return [isObject(data) && name ? { type: name, ...data } : (data ?? text)].flat();
  }

  function reopen({ threadId, runId }: RunIds, cursor: string | undefined, signal: AbortSignal): Promise<Reply> {
    const headers = cursor === undefined ? ACCEPT : { ...ACCEPT, "last-event-id": cursor };
    return send(options, { url: resumeUrl?.({ threadId, runId }), headers }, signal);
  }

  /** Reads a run to its end, and takes it up again after each cut for as long as that brings more. */
  async function* follow(
    ids: RunIds,
    signal: AbortSignal,
    post?: () => Promise<Reply>,
    from?: string,
  ): AsyncIterable<ChatEvent> {
    let { runId } = ids;
    let cursor = from;
    let garbled = false;
    let end: ChatEvent | undefined;
    let furthest = 0;
    /** What came with each cursor, and in which attempt. */
    const seen = new Map<string | undefined, [attempt: number, text?: string]>([[from, [-1]]]);
    for (let attempt = 0; !signal.aborted; attempt++) {
      const resuming = attempt > 0 || !post;
      const restarts = resuming && cursor === undefined;
      let count = 0;
      let news = false;
      if (restarts) seen.clear();
      if (attempt > 1) await pause(Math.min(attempt * 50, 2000), signal);
      try {
        const reply = await (resuming ? reopen({ ...ids, runId }, cursor, signal) : post());
        for await (const frame of checkedFrames(reply, Boolean(mapEvent))) {
          garbled ||= !mapEvent && frame.data === undefined && /^\s*\{/.test(frame.text);
          const events = eventsOf(frame) as ChatEvent[];
          for (const [index, event] of events.entries()) {
            if (count++ === 0 && restarts) yield { type: "start", reset: true };
            if (typeof event !== "object" || !event || Array.isArray(event)) {
              yield event;
              continue;
            }
            if (event.type === "end") return yield* garbled ? [UNREADABLE, event] : [event];
            if (event.type === "start") {
              runId = `${event.runId || runId}`;
              if (event.reset) seen.clear();
            }
            const position = frame.id || `${event.cursor ?? ""}`;
            // Servers send the last event again, or the whole run.
            const [came = attempt, text = frame.text] = seen.get(position) ?? [];
            if (came < attempt && text === frame.text) continue;
            news ||= event.type !== "start";
            // An id that several events have does not say how far the stream had come.
            const last = index === events.length - 1;
            cursor = last && position && !seen.has(position) ? position : undefined;
            if (last && position && resumeUrl) seen.set(position, [attempt, frame.text]);
            yield (cursor ?? event.cursor) === undefined ? event : ({ ...event, cursor } as ChatEvent);
          }
        }
        // An empty reply to a resume means that there is nothing to resume.
        if (!resuming || count > 0) end = endWith(new WireError("cut"));
      } catch (thrown) {
        const failure = endWith(thrown);
        const gone = thrown instanceof WireError && [404, 410].includes(thrown.error.status ?? 0);
        // A resume that fails says nothing of the run itself, which may still be going on.
        if (!resuming) end = failure;
        else if (!gone) end = { ...failure, outcome: "disconnected" };
      }
      const advanced = restarts || !resuming ? count > furthest : news;
      furthest = Math.max(furthest, count);
      if (!resumeUrl || !advanced || end?.type !== "end" || end.outcome !== "disconnected") break;
    }
    if (end && !signal.aborted) yield* garbled ? [UNREADABLE, end] : [end];
  }

  return {
    capabilities: { attachments: true, ...options.capabilities },
    run: (request, { signal }) =>
      follow(request, signal, async () => {
        const body = { ...(await extraBody(options)), ...request, messages: wireHistory(request.messages) };
        return send(options, { body, headers: ACCEPT }, signal);
      }),
    resume: resumeUrl && ((run, { signal }) => follow(run, signal, undefined, run.cursor)),
    cancel:
      cancelUrl &&
      (async ({ threadId, runId }) => {
        await send(options, { url: cancelUrl({ threadId, runId }), method: "POST" });
      }),
  };
}
