import { type JsonObject, stringifyJson } from "../core/json.js";
import { LimitError, limits } from "../core/limits.js";
import { httpError, WireError } from "./wire-error.js";

type PerRequest<T> = T | (() => T | Promise<T>);

/** What every HTTP transport takes. */
export interface TransportOptions {
  url: string;
  /** An object, or a function that is called for each request, so that a token is always fresh. */
  headers?: PerRequest<HeadersInit>;
  /** Default "same-origin". */
  credentials?: RequestCredentials;
  /** Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** Extra fields for the body of each run, such as a model's reasoning effort. */
  body?: PerRequest<JsonObject>;
  /** How many milliseconds the server may send nothing at all, not even a comment. Default 120,000; 0 is no limit. */
  stallTimeout?: number;
}

export interface WireRequest {
  /** Default: the `url` of the options. */
  url?: string;
  /** Default: POST with a body, else GET. */
  method?: string;
  /** The host's headers win over these. */
  headers?: Readonly<Record<string, string>>;
  /** Sent as JSON with exact numbers, unless it is a form. */
  body?: object;
  redirect?: RequestRedirect;
}

/** A reply with a status in the 200s. */
export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** The body as it arrives. Throws a `WireError` if it stalls or is cut. */
  readonly text: AsyncIterable<string>;
}

export async function extraBody({ body }: TransportOptions): Promise<JsonObject> {
  return (typeof body === "function" ? await body() : body) ?? {};
}

/** The whole of a body, or only its first `most` characters. */
export async function readText(text: AsyncIterable<string>, most?: number): Promise<string> {
  let whole = "";
  for await (const chunk of text) {
    whole += chunk;
    if (most && whole.length > most) break;
    if (whole.length > limits.eventSize) throw new LimitError("eventSize");
  }
  return whole;
}

/** Makes one request. Throws a `WireError` that names the cause if there is no good reply. */
export async function send(options: TransportOptions, request: WireRequest, signal?: AbortSignal): Promise<Reply> {
  const { url = options.url, body, method = body ? "POST" : "GET", redirect } = request;
  const { credentials, stallTimeout = 120_000, fetch: fetcher = fetch } = options;
  const form = body instanceof FormData || body instanceof URLSearchParams;
  const headers = new Headers({ ...(body && !form && { "content-type": "application/json" }), ...request.headers });
  const hosts = typeof options.headers === "function" ? await options.headers() : options.headers;
  for (const [name, value] of new Headers(hosts)) headers.set(name, value);

  const closer = new AbortController();
  /** Waits for the server, and turns silence or a failure into its cause. */
  const waitFor = <T>(pending: Promise<T>, cause: "network" | "cut"): Promise<T> =>
    new Promise<T>((resolve, reject) => {
      const stall = (): void => {
        reject(new WireError("stalled"));
        closer.abort();
      };
      const timer = stallTimeout > 0 && stallTimeout < 2 ** 31 ? setTimeout(stall, stallTimeout) : undefined;
      void pending.then(resolve, () => reject(new WireError(cause))).finally(() => clearTimeout(timer));
    });

  const init = { method, headers, credentials, redirect, body: form ? body : body && stringifyJson(body) };
  const aborts = signal ? AbortSignal.any([signal, closer.signal]) : closer.signal;
  const response = await waitFor(fetcher(url, { ...init, signal: aborts }), "network");

  async function* chunks(): AsyncIterable<string> {
    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    try {
      while (reader) {
        const { done, value } = await waitFor(reader.read(), "cut");
        yield decoder.decode(value, { stream: !done });
        if (done) return;
      }
    } finally {
      reader?.cancel().catch(() => {});
    }
  }
  if (!response.ok) throw httpError(response.status, await readText(chunks(), 100_000).catch(() => ""));
  return { status: response.status, headers: response.headers, text: chunks() };
}
