import type { Json } from "../../core/json.js";
import { pause } from "../../core/replay.js";
import { WireError } from "../../wire/wire-error.js";
import { asNumber, asObject } from "../fields.js";
import { call } from "./api.js";
import { outcomeOf } from "./decoder.js";
import { executionParams } from "./encoder.js";
import type { AixplainOptions } from "./options.js";

const MAX_WAIT = 60_000;
const MAX_RETRIES = 5;

function patience(options: AixplainOptions): number {
  const { maxTime, budget } = executionParams(options);
  const seconds = Math.max(300, asNumber(maxTime) ?? 0, asNumber(asObject(budget).maxDurationSeconds) ?? 0);
  return options.pollTimeout ?? seconds * 1000 + MAX_WAIT;
}

function mayPass(thrown: unknown): boolean {
  return thrown instanceof WireError && /^(network|cut|stalled|rate-limited|server)$/.test(thrown.error.code ?? "");
}

/** Each state of a run, until it ends. Throws when polling can go no further. */
export async function* poll(options: AixplainOptions, executionId: string, signal: AbortSignal): AsyncIterable<Json> {
  const { pollInterval = 500, fetch: fetcher = fetch } = options;
  const deadline = Date.now() + patience(options);
  let retryAfter = 0;
  const noting: typeof fetch = async (url, init) => {
    const response = await fetcher(url, init);
    const header = response.headers.get("retry-after") ?? "0";
    retryAfter = Number(header) * 1000 || Date.parse(header) - Date.now() || 0;
    return response;
  };

  for (let wait = pollInterval, failures = 0; !signal.aborted; wait *= 1.1) {
    retryAfter = 0;
    try {
      const state = await call({ ...options, fetch: noting }, ["sdk", "agents", executionId, "result"], {}, signal);
      failures = 0;
      yield state;
      if (outcomeOf(asObject(state))) return;
    } catch (thrown) {
      if (!mayPass(thrown) || ++failures > MAX_RETRIES) throw thrown;
    }
    if (signal.aborted) return;
    if (Date.now() >= deadline) throw new WireError("stalled");
    const jittered = Math.min(wait * 2 ** failures, MAX_WAIT) * (0.8 + Math.random() * 0.4);
    await pause(Math.max(jittered, Math.min(retryAfter, MAX_WAIT)), signal);
  }
}
