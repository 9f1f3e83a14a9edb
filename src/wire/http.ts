import type { ChatEvent } from "../core/events.js";
import { isObject, type Json } from "../core/json.js";
import type { Capabilities, Transport } from "../core/transport.js";
import { type Frame, readFrames } from "./frames.js";
import { wireHistory } from "./history.js";
import { extraBody, type HttpOptions, type Reply, send } from "./request.js";
import { endWith, WireError } from "./wire-error.js";

type RunIds = { threadId: string; runId: string };

export interface HttpTransportOptions extends HttpOptions {
  /**
   * Turns one of the backend's own events into none, one or several of ours. `data` is its JSON or, if it is not
   * JSON, its text; `name` is its SSE event name. Default: the backend sends our events.
   */
  mapEvent?: (event: { data: Json; name: string | undefined }) => ChatEvent | readonly ChatEvent[] | null | undefined;
  /** Where to GET the rest of a cut stream, with `Last-Event-ID`. Default: a cut stream is not resumed. */
  resumeUrl?: (run: RunIds) => string;
  /** Where to POST when the reader presses Stop, for a backend whose runs outlive their streams. */
  cancelUrl?: (run: RunIds) => string;
  /** What the backend can take. Default: everything but answers one by one. */
  capabilities?: Capabilities;
}

const ACCEPT = { accept: "text/event-stream, application/x-ndjson" };
const UNREADABLE: ChatEvent = { type: "part", part: { kind: "notice", level: "warning", code: "unreadable" } };

/** The transport for a backend that speaks our events: it POSTs JSON, and reads SSE or NDJSON. */
export function http(options: HttpTransportOptions): Transport {
  const { mapEvent, resumeUrl, cancelUrl } = options;
  if (typeof options.url !== "string")
    throw new TypeError('agentpane: http() needs a url, as in http({ url: "/api/agent" }).');

  /** What is not an event is passed on as it came, for the store to report. */
  function eventsOf({ data, text, name }: Frame): unknown[] {
    if (mapEvent) return [mapEvent({ data: data === undefined ? text : data, name }) ?? []].flat();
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
    for (let first = true; !signal.aborted; first = false) {
      const resuming = !(first && post);
      const restarts = resuming && cursor === undefined;
      const began = cursor;
      let count = 0;
      try {
        for await (const frame of readFrames(await (resuming ? reopen({ ...ids, runId }, cursor, signal) : post()))) {
          garbled ||= !mapEvent && frame.data === undefined && /^\s*\{/.test(frame.text);
          const events = eventsOf(frame) as ChatEvent[];
          for (const [index, event] of events.entries()) {
            if (count++ === 0 && restarts) yield { type: "start", reset: true };
            if (event?.type === "start" && event.runId) runId = `${event.runId}`;
            if (event?.type === "end") {
              yield* garbled ? [UNREADABLE, event] : [event];
              return;
            }
            if (!isObject(event)) {
              yield event;
              continue;
            }
            cursor = index === events.length - 1 ? frame.id || event.cursor : undefined;
            yield cursor === undefined ? event : { ...event, cursor };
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
      const advanced = restarts || !resuming ? count > furthest : cursor !== began;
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
