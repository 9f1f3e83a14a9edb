import type { Transport } from "../../core/transport.js";
import { extraBody, type TransportOptions } from "../../wire/request.js";
import { decodeStream, expecting, requestFrames } from "../stream.js";
import type { ToolOptions } from "../tools.js";
import { AgUiDecoder, isEvent } from "./decoder.js";
import { encodeRun } from "./encoder.js";

export type { ToolResult } from "../tools.js";

/** The fields of `body` go in the run's `forwardedProps`, since AG-UI servers drop any others. */
export interface AgUiOptions extends TransportOptions, ToolOptions {}

/** The transport for an AG-UI agent, version 1.0 or older. */
export function agUi(options: AgUiOptions): Transport {
  if (typeof options?.url !== "string") {
    throw new TypeError('agentpane: agUi() needs a url, as in agUi({ url: "/api/agent" }).');
  }
  return {
    capabilities: { edits: true, reasons: false, answersOneByOne: false, branches: true, attachments: true },
    run(request, { signal }) {
      const post = async (): Promise<{ body: object }> => ({ body: encodeRun(request, await extraBody(options)) });
      const decoder = expecting("AG-UI events", isEvent, new AgUiDecoder(request, options));
      return decodeStream(requestFrames(options, post, signal), decoder, signal);
    },
  };
}
