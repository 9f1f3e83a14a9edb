import type { ChatEvent } from "./events.js";
import type { Capabilities, RunRequest, Transport } from "./transport.js";

export interface ReplayOptions {
  /** Milliseconds before each event. Default 0. */
  delay?: number;
  /** Keeps the stream open after the last event until Stop, to show a run in progress. Default false. */
  hold?: boolean;
  /** What to act as if the backend can take. Default: a transport's defaults. */
  capabilities?: Capabilities;
}

/** Resolves after a time, or as soon as the signal aborts. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, signal.aborted ? 0 : Math.min(milliseconds, 2 ** 31 - 1));
    signal.addEventListener("abort", finish);
  });
}

/** A transport with no backend, for stories and tests: each run plays the events, or those that a function gives. */
export function replay(
  events: Iterable<ChatEvent> | ((request: RunRequest) => Iterable<ChatEvent> | AsyncIterable<ChatEvent>),
  { delay = 0, hold, capabilities }: ReplayOptions = {},
): Transport {
  return {
    capabilities,
    async *run(request, { signal }) {
      for await (const event of typeof events === "function" ? events(request) : events) {
        if (delay) await pause(delay, signal);
        if (signal.aborted) return;
        yield event;
      }
      if (hold) await pause(Infinity, signal);
    },
  };
}
