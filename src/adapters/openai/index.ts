import type { Transport } from "../../core/transport.js";
import { extraBody, type TransportOptions, type WireRequest } from "../../wire/request.js";
import { decodeStream, expecting, requestFrames } from "../stream.js";
import type { ToolOptions } from "../tools.js";
import { isChunk, OpenAiDecoder } from "./decoder.js";
import { encodeRun } from "./encoder.js";

export type { ToolResult } from "../tools.js";

export interface OpenAiOptions extends TransportOptions, ToolOptions {
  /** The API's base, which ends in `/v1`. */
  url: string;
  model: string;
  /** The system message. Default: none, unless the host gives a `context`. */
  instructions?: string;
}

/** The transport for Chat Completions, from OpenAI or any server that follows it. The host's `actions` are its tools. */
export function openai(options: OpenAiOptions): Transport {
  if (typeof options?.url !== "string" || typeof options.model !== "string") {
    throw new TypeError(
      'agentpane: openai() needs a url and a model, as in openai({ url: "/llm/v1", model: "qwen3" }).',
    );
  }
  const url = options.url.replace(/(?:\/chat\/completions)?\/?(\?.*)?$/, "/chat/completions$1");
  return {
    capabilities: {
      edits: false,
      reasons: true,
      answersOneByOne: false,
      branches: true,
      attachments: ["image/*", "text/*", "application/json", "application/pdf"],
    },
    run(request, { signal }) {
      const post = async (): Promise<WireRequest> => ({
        url,
        body: encodeRun(request, options, await extraBody(options)),
      });
      const decoder = expecting("a chat completion", isChunk, new OpenAiDecoder(request, options));
      return decodeStream(requestFrames(options, post, signal), decoder, signal);
    },
  };
}
