import { type Json, toJson } from "../../core/json.js";
import { tryParseJson } from "../../core/parse-json.js";
import type { Transport } from "../../core/transport.js";
import { extraBody } from "../../wire/request.js";
import { decodeStream, requestFrames } from "../stream.js";
import { createDecoder, effectReader } from "./decode.js";
import { encodeRequest } from "./encode.js";
import type { VirtualiticsOptions, VirtualiticsRequest } from "./options.js";

/** The agent's events, with `undefined` for one that is broken. */
async function* receive(
  options: VirtualiticsOptions,
  request: VirtualiticsRequest,
  signal: AbortSignal,
): AsyncIterable<Json | undefined> {
  if (options.events) {
    for await (const event of await options.events({ request, signal })) {
      yield typeof event === "string" ? tryParseJson(event) : toJson(event);
    }
    return;
  }
  const post = async (): Promise<{ body: object }> => ({ body: { ...request, ...(await extraBody(options)) } });
  for await (const { data, text } of requestFrames(options, post, signal)) {
    // A relay's own words, such as "ping" or "[DONE]", are not broken events.
    if (data !== undefined || /^\s*\{/.test(text)) yield* Array.isArray(data) ? data : [data];
  }
}

/** The transport for a Virtualitics agent, through a relay at `url` or from `events` that the host supplies. */
export function virtualitics(options: VirtualiticsOptions): Transport {
  const { url, events, marker, names } = options;
  if (typeof url !== "string" && typeof events !== "function") {
    throw new TypeError("agentpane: virtualitics() needs a url, or an events function.");
  }
  if (marker && !(marker.open && marker.close)) {
    throw new TypeError("agentpane: the marker of virtualitics() needs both open and close.");
  }
  const effectOf = effectReader(names);

  /** A channel that the host subscribes to outlives the turn, so its end cannot be waited for. */
  async function* untilEnd(all: AsyncIterable<Json | undefined>): AsyncIterable<Json | undefined> {
    for await (const event of all) {
      yield event;
      if (effectOf(event) === "end") return;
    }
  }

  return {
    capabilities: { attachments: false, branches: true, edits: false, reasons: false },
    run: (request, { signal }) =>
      decodeStream(untilEnd(receive(options, encodeRequest(request), signal)), createDecoder(options), signal),
  };
}
