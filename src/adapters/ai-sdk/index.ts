import type { ChatEvent } from "../../core/events.js";
import type { RunReference, Transport } from "../../core/transport.js";
import { extraBody, type TransportOptions } from "../../wire/request.js";
import { partsSoFar } from "../parts.js";
import { decodeStream, expecting, requestFrames } from "../stream.js";
import type { ToolOptions } from "../tools.js";
import { AiSdkDecoder, isChunk } from "./decoder.js";
import { encodeRun } from "./encoder.js";

export type { ToolResult } from "../tools.js";

export interface AiSdkOptions extends TransportOptions, ToolOptions {
  /**
   * Whether the server replays a run that was cut, at `<url>/<threadId>/stream` or where a function says.
   * Default false.
   */
  resume?: boolean | ((run: { threadId: string }) => string);
}

/** The transport for a route that answers with the UI message stream of the AI SDK, version 6 or 7. */
export function aiSdk(options: AiSdkOptions): Transport {
  if (typeof options?.url !== "string") {
    throw new TypeError('agentpane: aiSdk() needs a url, as in aiSdk({ url: "/api/chat" }).');
  }

  function resumeUrl(threadId: string): string {
    if (typeof options.resume === "function") return options.resume({ threadId });
    return options.url.replace(/\/?(\?.*)?$/, (_, query = "") => `/${encodeURIComponent(threadId)}/stream${query}`);
  }

  /** The protocol has no cursor, so the server starts again from the top. */
  async function* replay({ threadId, messages }: RunReference, signal: AbortSignal): AsyncIterable<ChatEvent> {
    const { before = { parts: [], meta: {} }, answers = [] } = messages.at(-1)?.run ?? {};
    const decoder = new AiSdkDecoder({ ...before, answers, actions: [] }, options);
    const frames = requestFrames(options, () => ({ url: resumeUrl(threadId) }), signal);
    let replaying = false;
    for await (const event of decodeStream(frames, decoder, signal)) {
      if (event.type === "end" && !replaying) {
        const { code, status = 0 } = typeof event.error === "object" ? event.error : { code: "cut" };
        // A resume that fails says nothing of the run itself, which may still be going on.
        if (code !== "cut" && ![404, 410].includes(status)) yield { ...event, outcome: "disconnected" };
        return;
      }
      if (!replaying) yield { type: "start", reset: true };
      replaying = true;
      yield event;
    }
  }

  return {
    capabilities: { edits: true, reasons: true, answersOneByOne: false, branches: true, attachments: true },
    run(request, { signal }) {
      const { messages, answers, actions } = request;
      const meta = messages.at(-1)?.role === "assistant" ? (messages.at(-1)?.meta ?? {}) : {};
      const decoder = new AiSdkDecoder({ parts: partsSoFar(messages), meta, answers, actions }, options);
      const post = async (): Promise<{ body: object }> => ({ body: encodeRun(request, await extraBody(options)) });
      return decodeStream(
        requestFrames(options, post, signal),
        expecting("a UI message stream", isChunk, decoder),
        signal,
      );
    },
    resume: options.resume ? (run, { signal }) => replay(run, signal) : undefined,
  };
}
