import type { JsonObject } from "../../core/json.js";
import type { TransportOptions } from "../../wire/request.js";

/** One piece of work that the agent is given beside the question. */
export interface AixplainTask {
  readonly name: string;
  readonly description: string;
  readonly expectedOutput?: string;
  /** The names of the tasks that must finish first. */
  readonly dependencies?: readonly string[];
}

export interface AixplainOptions extends TransportOptions {
  /** The root of the platform API, or of your proxy to it. */
  url: string;
  agentId: string;
  /**
   * Keeps the conversation on the server. `true` creates a session for each thread. An id continues that session and
   * loads its messages; a function gives the id for a thread, or nothing to create one. Default: each run carries
   * the history.
   */
  session?: boolean | string | ((thread: { threadId: string }) => string | undefined);
  /** Fill `{{name}}` in the agent's instructions, as the keys of the host's `context` do. Not in a session. */
  variables?: JsonObject;
  /** Shown as a plan as soon as the run starts. Not in a session. */
  tasks?: readonly AixplainTask[];
  /** Default: "json" with an `expectedOutput`, else the server's. */
  outputFormat?: "text" | "markdown" | "json";
  /** The JSON Schema of the answer, which the "json" format needs. */
  expectedOutput?: JsonObject | string;
  /** The most that a run may use; `maxCost` is in credits. Default: the agent's saved budget. */
  budget?: { readonly maxCost?: number; readonly maxDurationSeconds?: number; readonly maxIterations?: number };
  /** What to do when the conversation outgrows the model's context. Default: the agent's saved strategy. */
  contextOverflowStrategy?: "truncate" | "summarize";
  /** Any other execution parameters, such as `maxTokens` and `maxTime`. */
  executionParams?: JsonObject;
  /** Milliseconds before the second poll. Each later wait is a tenth longer, up to a minute. Default 500. */
  pollInterval?: number;
  /**
   * Milliseconds of polling after which the answer is marked as disconnected; Retry then polls on. Default: a minute
   * more than the longest of 300 seconds, `maxTime` and `maxDurationSeconds`.
   */
  pollTimeout?: number;
}
