import { agentResponse, type Turn } from "agentpane/agent";
import { type ChatEvent, http, type Message, type Part, type RunRequest, reduce } from "agentpane/core";

export type Agent = (turn: Turn) => unknown;

/** Serves an agent over one protocol. `path` is what follows `/api/wire/<name>`, such as "/chat/completions". */
export type Wire = (request: Request, served: { agent: Agent; path: string }) => Response | Promise<Response>;

/** What a wire read from its protocol's request. */
export interface Asked extends Partial<Omit<RunRequest, "messages">> {
  /** Oldest first. The last user message is the question. */
  messages: readonly (Pick<Message, "role"> & Partial<Pick<Message, "meta" | "parts">> & { text: string })[];
}

/** One of the agent's events, with the message so far and, for one that writes a part, the whole of that part. */
export interface Said {
  event: ChatEvent;
  message: Message;
  part: Part | undefined;
}

/** Runs the agent once. The last event is an `end`, unless the signal aborts. */
export async function* runAgent(agent: Agent, asked: Asked, signal: AbortSignal): AsyncIterable<Said> {
  const messages = asked.messages.map((each, index) => ({
    id: `m${index}`,
    parentId: null,
    meta: {},
    parts: [],
    ...each,
  }));
  const run = { threadId: "", runId: "", answers: [], context: null, state: null, actions: [], ...asked, messages };
  const direct = http({ url: "http://127.0.0.1/", fetch: (url, init) => agentResponse(new Request(url, init), agent) });
  let message = reduce(undefined, { type: "start" });
  for await (const event of direct.run(run, { signal })) {
    const before = new Set(message.parts);
    message = reduce(message, event);
    const part =
      event.type === "part" && event.part.id !== undefined
        ? message.parts.findLast(({ id, wireId }) => (wireId ?? id) === event.part.id)
        : message.parts.findLast((each) => !before.has(each));
    yield { event, message, part: /^(part|text|reasoning|draft)$/.test(event.type) ? part : undefined };
  }
}

/** JSON as a real backend writes it, with a 64-bit id as a bare number. */
export function wireJson(value: unknown): string {
  return JSON.stringify(value).replace(/\{"\$number":"(-?\d[\d.eE+-]*)"\}/g, "$1");
}

/** The reverse, for what a request holds. */
export function readWireJson<T>(text: string): T {
  return JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
      /^-?\d{16,}$/.test(token) ? `{"$number":"${token}"}` : token,
    ),
  );
}

/** Streams server-sent events. `data` that is a string goes as it is, as `[DONE]` must. */
export function eventStream(frames: AsyncIterable<{ name?: string; data: unknown }>, headers = {}): Response {
  const iterator = frames[Symbol.asyncIterator]();
  const body = new ReadableStream<string>({
    async pull(stream) {
      const { done, value } = await iterator.next();
      if (done) return stream.close();
      const { name, data } = value;
      stream.enqueue(`${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : wireJson(data)}\n\n`);
    },
    cancel: () => void iterator.return?.(),
  });
  return new Response(body.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/event-stream", "cache-control": "no-cache, no-transform", ...headers },
  });
}

/** Frames for a protocol whose events have no `event:` name. */
export async function* unnamed(events: AsyncIterable<unknown>): AsyncIterable<{ data: unknown }> {
  for await (const data of events) yield { data };
}
