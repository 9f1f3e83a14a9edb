import { wireId } from "./id.js";
import { compact } from "./json.js";
import { isKind, isRequest } from "./kinds.js";
import type { Message } from "./message.js";
import type { Answer, Part, RequestPart } from "./parts.js";

/** The requests of a message that the reader has yet to answer. */
export function openRequests(message: Message): RequestPart[] {
  return message.parts.filter((part): part is RequestPart => isRequest(part) && !part.answer);
}

/** Records an answer on its request, and queues it to be sent under the backend's id. */
export function answerRequest(message: Message, request: RequestPart, given: Answer): Message {
  const approved = given.decision === "approve";
  const answer: Answer = compact({
    id: wireId(request),
    decision: given.decision,
    // Values go only with an approval, so nothing passed along with a sign-in can reach the thread.
    values:
      approved && request.kind === "approval"
        ? given.values === undefined
          ? request.values
          : given.values
        : undefined,
    reason: given.reason || undefined,
    output: request.kind === "action" ? given.output : undefined,
  });
  const record = (parts: readonly Part[]): Part[] =>
    parts.map((part) => {
      if (part.id === request.id && isRequest(part)) return compact({ ...part, edits: undefined, answer }) as Part;
      const skipped = !approved && isKind(part, "step") && part.status === "waiting" && wireId(part) === request.stepId;
      return skipped ? { ...part, status: "skipped" } : part;
    });
  const { run } = message;
  return {
    ...message,
    parts: record(message.parts),
    answers: [...(message.answers ?? []), answer],
    ...(run?.before && { run: { ...run, before: { ...run.before, parts: record(run.before.parts) } } }),
  };
}

export function cancelRequests(message: Message): Message {
  return openRequests(message).reduce(
    (next, request) => answerRequest(next, request, { id: request.id, decision: "cancel" }),
    message,
  );
}

/** The answers that the backend has not had: those still queued, and those of a run that failed before it replied. */
export function unsentAnswers(message: Message): Answer[] {
  const { status, run, answers = [] } = message;
  return [...(status === "failed" && !run?.heard ? (run?.answers ?? []) : []), ...answers];
}
