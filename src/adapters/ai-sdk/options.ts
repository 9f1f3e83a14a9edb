import type { TransportOptions } from "../../wire/send.js";
import type { ToolOptions } from "../tools.js";

/** The options of `aiSdk`. */
export interface AiSdkOptions extends TransportOptions, ToolOptions {
  /** Where to GET a cut run, which the server replays from its start. Default: a cut stream is not resumed. */
  resumeUrl?: (run: { threadId: string }) => string;
}
