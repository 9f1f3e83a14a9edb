import { errorText } from "../core/error-text.js";
import type { ChatEvent } from "../core/events.js";
import { toJson } from "../core/json.js";
import { readRequest } from "./read-request.js";
import { createTurn, type Turn } from "./turn.js";

/** Proxies close a connection that is silent for about a minute, and so does our own client after two. */
const HEARTBEAT = 15_000;

/** The options of `agentResponse`. */
export interface AgentResponseOptions {
  /** More headers for the response, such as those for CORS. Default: none. */
  headers?: HeadersInit;
  /**
   * Hears of what the agent throws. If it returns a string, the reader sees that in place of the first line of the
   * error's message. Default: the error is logged.
   */
  onError?: (failure: { error: unknown }) => unknown;
}

function logError({ error }: { error: unknown }): void {
  console.error(error);
}

/**
 * Answers one run with a stream of events. It keeps nothing between requests, ends the run when `agent` returns,
 * and turns what `agent` throws into a failed run.
 */
export async function agentResponse(
  request: Request,
  agent: (turn: Turn) => unknown,
  { headers: extra, onError = logError }: AgentResponseOptions = {},
): Promise<Response> {
  const withHeaders = (response: Response): Response => {
    for (const [name, value] of new Headers(extra)) response.headers.append(name, value);
    return response;
  };
  const run = await readRequest(request);
  if (run instanceof Response) return withHeaders(run);

  const stopper = new AbortController();
  const encoder = new TextEncoder();
  let open = true;
  let heartbeat: ReturnType<typeof setInterval> | undefined;
  const shut = (): void => {
    open = false;
    clearInterval(heartbeat);
  };

  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const write = (text: string): void => stream.enqueue(encoder.encode(text));
      const close = (): void => {
        if (open) stream.close();
        shut();
      };
      const emit = (event: ChatEvent): void => {
        if (open) write(`data: ${JSON.stringify(toJson(event))}\n\n`);
        if (event.type === "end") close();
      };
      const abort = (): void => {
        close();
        stopper.abort();
      };
      if (request.signal.aborted) return abort();
      request.signal.addEventListener("abort", abort);
      // Some servers send no headers until the body has begun.
      write(":\n\n");
      heartbeat = setInterval(write, HEARTBEAT, ":\n\n");

      (async () => agent(createTurn(run, emit, stopper.signal)))()
        .then(
          () => emit({ type: "end" }),
          async (error) => {
            if (stopper.signal.aborted) return;
            const said = await onError({ error });
            emit({
              type: "end",
              outcome: "failed",
              error: typeof said === "string" ? said : errorText(error).split("\n")[0],
            });
          },
        )
        .catch(() => emit({ type: "end", outcome: "failed" }));
    },
    cancel() {
      shut();
      stopper.abort();
    },
  });
  const headers = {
    "content-type": "text/event-stream; charset=utf-8",
    // These keep compression and nginx from holding the stream back.
    "cache-control": "no-cache, no-transform",
    "x-accel-buffering": "no",
  };
  return withHeaders(new Response(body, { headers }));
}
