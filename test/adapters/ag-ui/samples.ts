import { EventSchemas, RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { agUi } from "agentpane/ag-ui";
import { converse } from "../backend.js";

export const STARTED = { type: "RUN_STARTED", threadId: "t", runId: "r" };
export const finished = (more) => ({ type: "RUN_FINISHED", threadId: "t", runId: "r", ...more });
export const interrupted = (...interrupts) => finished({ outcome: { type: "interrupt", interrupts } });
export const say = (messageId, deltas, more) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant", ...more },
  ...[deltas].flat().map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta, ...more })),
  { type: "TEXT_MESSAGE_END", messageId, ...more },
];
export const think = (messageId, delta) => [
  { type: "REASONING_START", messageId },
  { type: "REASONING_MESSAGE_START", messageId, role: "reasoning" },
  { type: "REASONING_MESSAGE_CONTENT", messageId, delta },
  { type: "REASONING_MESSAGE_END", messageId },
  { type: "REASONING_END", messageId },
];
export const call = (toolCallId, toolCallName, args, more) => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName, ...more },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: args.slice(0, 3) },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: args.slice(3) },
  { type: "TOOL_CALL_END", toolCallId },
];
export const result = (toolCallId, content) => ({
  type: "TOOL_CALL_RESULT",
  messageId: `${toolCallId}-result`,
  toolCallId,
  content,
});
export const activity = (messageId, activityType, content, more) => ({
  type: "ACTIVITY_SNAPSHOT",
  messageId,
  activityType,
  content,
  ...more,
});
export const snapshot = (...messages) => ({ type: "MESSAGES_SNAPSHOT", messages });

/** A reply from the official encoder, of events that the official schemas accept. */
export function official(events) {
  const encoder = new EventEncoder();
  const body = events.map((event) => encoder.encode(EventSchemas.parse(event))).join("");
  return new Response(body, { headers: { "content-type": encoder.getContentType() } });
}

export const run = (...events) => {
  const all = [STARTED, ...events.flat()];
  return () => official(all.at(-1).type.startsWith("RUN_") && all.length > 1 ? all : [...all, finished()]);
};
export const ask = (replies, { adapter, ...options } = {}) =>
  converse((http) => agUi({ ...http, ...adapter }), replies, {
    check: (body) => RunAgentInputSchema.parse(body),
    ...options,
  });
export const OK = run(say("ok", "Done."));
