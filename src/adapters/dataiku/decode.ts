import type { ChatEvent, EventOf, PartInput } from "../../core/events.js";
import { compact, isObject, type Json, type JsonObject, toJson } from "../../core/json.js";
import type { RunError } from "../../core/message.js";
import type { Usage } from "../../core/parts.js";
import { endWith, WireError } from "../../wire/wire-error.js";
import { asNumber, asObject, asObjects, asText } from "../fields.js";
import { type Decoder, UNREADABLE } from "../stream.js";
import { artifactReader } from "./artifacts.js";
import { readSources } from "./sources.js";
import { Steps, toolSpans, unwrap } from "./steps.js";

const NO_CREDENTIALS = /User '.{1,200}?' does not have credentials for connection '(.{1,200}?)'/;

const STOPPED_EARLY = new Map([
  ["LENGTH", "The answer reached its token limit and may be cut short."],
  ["CONTENT_FILTER", "A content filter stopped the answer."],
]);

const show = (part: PartInput): ChatEvent => ({ type: "part", part });

function approval(request: JsonObject): ChatEvent {
  const { name, arguments: text } = asObject(asObject(request.toolCall).function);
  const values = unwrap(text || undefined) ?? {};
  return show(
    compact({
      id: asText(request.id),
      kind: "approval",
      tool: asText(request.toolName) ?? asText(name) ?? asText(request.toolRef),
      description: asText(request.message) || asText(request.toolDescription),
      schema: request.toolInputSchema ?? undefined,
      values,
      editable: request.allowEditingInputs === true && isObject(values),
      native: request,
    }),
  );
}

function usageOf(footer: JsonObject): Usage | undefined {
  const read = (field: string): number | undefined =>
    asNumber(asObject(footer.totalUsage)[field]) ?? asNumber(footer[field]);
  const usage = compact({
    inputTokens: read("promptTokens"),
    outputTokens: read("completionTokens"),
    cost: read("estimatedCost"),
  });
  return Object.keys(usage).length > 0 ? usage : undefined;
}

/** The `end` for an HTTP error, with the cause in Dataiku's fullest words. */
function refusal(thrown: unknown): EventOf<"end"> {
  const { errorType, message, detailedMessage } = asObject(thrown instanceof WireError ? thrown.body : undefined);
  const said = asText(detailedMessage) || asText(message);
  if (!said) return endWith(thrown);
  const { code, status } = (thrown as WireError).error;
  return endWith(new WireError(code as "refused", [asText(errorType), said].filter(Boolean).join(": "), status));
}

/** Reads one streamed completion. `state` is the context that earlier turns have built up. */
export function createDecoder(
  { runId, state }: { runId: string; state: Json },
  thinking?: Readonly<Record<string, string>>,
): Decoder {
  const steps = new Steps(runId, thinking);
  const readArtifact = artifactReader(runId);
  const requests = new Map<Json, JsonObject>();
  let answer = "";
  let connection: string | undefined;
  let footer: JsonObject | undefined;
  let error: RunError | undefined;

  /** Never given inputs or the agent's state, which can repeat the error of an earlier turn. */
  function watch(...places: unknown[]): void {
    // Python and Java each escape the quotes when they print the error inside a tool's output.
    connection ??= NO_CREDENTIALS.exec(JSON.stringify(places).replace(/\\{1,8}(u0027|')/g, "'"))?.[1];
  }

  function* content(chunk: JsonObject): Iterable<ChatEvent> {
    for (const artifact of asObjects(chunk.artifacts)) yield* readArtifact(artifact);
    const text = asText(chunk.text);
    if (text) yield { type: "text", text };
    answer += text ?? "";
    for (const call of asObjects(chunk.toolCalls)) yield steps.toolCall(call);
    for (const request of asObjects(chunk.toolValidationRequests)) requests.set(request.id ?? requests.size, request);
    const { memoryFragment } = chunk;
    if (memoryFragment != null) yield show({ id: `${runId}:memory`, kind: "native", native: { memoryFragment } });
  }

  function* finish(fields: JsonObject): Iterable<ChatEvent> {
    footer = fields;
    const { sources } = asObject(fields.additionalInformation);
    const spans = toolSpans(fields.trace);
    watch(spans.map(({ inputs, children, ...told }) => told));
    yield* content({
      toolValidationRequests: fields.toolValidationRequests ?? null,
      memoryFragment: fields.memoryFragment ?? null,
    });
    for (const { toolName } of requests.values()) yield* steps.withdraw(asText(toolName));
    yield* steps.trace(spans);
    yield* readSources(sources).map(show);
    const code = asText(fields.finishReason)?.toUpperCase();
    const text = STOPPED_EARLY.get(code ?? "");
    if (text) yield show({ kind: "notice", level: "warning", code, text });
    const { finishReason, totalTokens, reasoningTokens, tokenCountsAreEstimated } = fields;
    const meta = asObject(toJson({ finishReason, totalTokens, reasoningTokens, tokenCountsAreEstimated }));
    yield { type: "meta", meta };
  }

  /** What only a whole run may leave behind: a cut one has no memory to resume an approval with. */
  function aftermath(): ChatEvent[] {
    const upsert = footer?.contextUpsert;
    const context: ChatEvent[] = isObject(upsert) ? [{ type: "state", state: { ...asObject(state), ...upsert } }] : [];
    return footer ? [...context, ...[...requests.values()].map(approval)] : [];
  }

  return {
    *read({ name, data, text }) {
      if (footer || error) return;
      const fields = asObject(data);
      if (name === "error-chunk") {
        watch(data ?? text);
        const code = asText(fields.errorCode) ?? asText(fields.errorType);
        error = compact({ message: asText(fields.errorMessage) ?? (isObject(data) ? code : text) ?? "", code });
      } else if (name === "completion-end") {
        yield* finish(fields);
      } else if (name !== "completion-chunk") {
        // Text that is empty is a whole JSON body where a stream was due.
        if (!text) error = new WireError("format", "expected text/event-stream, got JSON").error;
      } else if (!isObject(data)) {
        yield UNREADABLE;
      } else if (fields.type === "event") {
        const { context, input, arguments: given, ...told } = asObject(fields.eventData);
        watch(told);
        yield* steps.event(asText(fields.eventKind) ?? "", asObject(fields.eventData));
      } else if ((fields.type ?? "content") === "content") {
        yield* content(fields);
      }
    },

    *close(thrown) {
      if (thrown instanceof WireError) watch(thrown.body);
      watch(answer);
      const usage = footer && usageOf(footer);
      const done = footer ? compact({ type: "end" as const, usage }) : undefined;
      const end =
        done ??
        (error ? { type: "end" as const, outcome: "failed" as const, error } : refusal(thrown ?? new WireError("cut")));
      if (connection === undefined) {
        yield* [...aftermath(), end];
        return;
      }
      const failure = "error" in end ? (end.error as RunError) : undefined;
      const without = failure ? [show({ kind: "notice", level: "error", text: failure.message })] : aftermath();
      yield show({ id: `${runId}:sign-in`, kind: "sign-in", connection, native: toJson({ without }) });
      yield done ?? { type: "end" };
    },
  };
}
