import type { ChatEvent } from "../../core/events.js";
import type { Json, JsonObject } from "../../core/json.js";
import { isKind, isRequest, wireId } from "../../core/parts.js";
import type { RunRequest, Transport } from "../../core/transport.js";
import { readJson } from "../../wire/frames.js";
import { extraBody, send, type TransportOptions } from "../../wire/request.js";
import { asObject, asObjects, asText } from "../fields.js";
import { decodeStream, requestFrames } from "../stream.js";
import { createDecoder } from "./decode.js";
import { encodeRequest } from "./encode.js";

export interface DataikuOptions extends TransportOptions {
  /** The root of the public API, which ends in `/dip/publicapi`, or of your proxy to it. */
  url: string;
  projectKey: string;
  agentId: string;
  /**
   * The thinking line for each `eventKind`, in your own words. Any other kind is a step. Default: "Getting ready" for
   * `AGENT_GETTING_READY` and "Thinking" for `AGENT_THINKING`.
   */
  thinking?: Readonly<Record<string, string>>;
}

function address({ url, projectKey }: DataikuOptions, ...segments: string[]): string {
  return [url.replace(/\/$/, ""), ...["projects", projectKey, ...segments].map(encodeURIComponent)].join("/");
}

/** The schema that a request for approval came without. If it cannot be had, the card edits the values as JSON. */
async function fetchSchema(
  options: DataikuOptions,
  request: JsonObject,
  signal: AbortSignal,
): Promise<Json | undefined> {
  const tool = asText(request.toolRef) ?? "";
  if (/^\.{0,2}$/.test(tool)) return undefined;
  const url = address(options, "agents", "tools", tool, "descriptor");
  const descriptor = asObject(
    await send(options, { url }, signal)
      .then(readJson)
      .catch(() => null),
  );
  if (!descriptor.multiple) return descriptor.inputSchema;
  const wanted = request.subtoolName ?? request.toolName;
  return asObjects(descriptor.subtools).find(({ name }) => name === wanted)?.inputSchema;
}

async function* complete(options: DataikuOptions, request: RunRequest, signal: AbortSignal): AsyncIterable<ChatEvent> {
  const parts = request.messages.at(-1)?.parts ?? [];
  const signIn = parts.findLast(isRequest);
  if (isKind(signIn, "sign-in") && signIn.answer?.decision !== "approve") {
    // Asking again would only meet the same error, so the turn ends as it would have with no card.
    yield* [...((asObject(signIn.native).without ?? []) as unknown as ChatEvent[]), { type: "end" }];
    return;
  }
  if (isKind(signIn, "sign-in")) {
    const failed = parts.filter((part) => part.runId === signIn.runId && part !== signIn);
    for (const part of failed) yield { type: "remove", id: wireId(part) };
  }
  const post = async (): Promise<{ url: string; body: object }> => ({
    url: address(options, "llms", "streamed-completion"),
    body: encodeRequest(request, options.agentId, await extraBody(options)),
  });
  yield* decodeStream(requestFrames(options, post, signal), createDecoder(request, options.thinking), signal);
}

/** The transport for a Dataiku agent, over the streamed completions of the LLM Mesh. */
export function dataiku(options: DataikuOptions): Transport {
  if (typeof options.url !== "string" || !options.projectKey || !options.agentId) {
    throw new TypeError("agentpane: dataiku() needs a url, a projectKey and an agentId.");
  }
  return {
    capabilities: { edits: true, reasons: false, answersOneByOne: false, branches: true, attachments: ["image/*"] },
    async *run(request, { signal }) {
      for await (const event of complete(options, request, signal)) {
        const part = (event.type === "part" ? event.part : {}) as JsonObject;
        const lacks = part.kind === "approval" && part.editable && !part.schema;
        const schema = lacks ? await fetchSchema(options, asObject(part.native), signal) : undefined;
        yield schema ? { type: "part", part: { ...part, kind: "approval", schema } } : event;
      }
    },
  };
}
