import { isKind, isTraced } from "./kinds.js";
import type { Message, Run, TraceHead } from "./message.js";
import type { Part, StepPart, StepStatus } from "./parts.js";

/** A message that is being written. */
export type LiveMessage = Message & { readonly run: Run };

export function openTrace(message: Message): TraceHead | undefined {
  const last = message.traces?.at(-1);
  return last?.endedAt === undefined ? last : undefined;
}

/** Opens a trace unless one is open. The first title that a trace is given stays. */
export function ensureTrace(message: LiveMessage, at: number, title?: string): LiveMessage {
  const traces = message.traces ?? [];
  const open = openTrace(message);
  if (open && (open.title || !title)) return message;
  const head = open ?? { id: `trace#${traces.length}`, startedAt: at };
  return { ...message, traces: [...(open ? traces.slice(0, -1) : traces), title ? { ...head, title } : head] };
}

export function closeTrace(message: LiveMessage, at: number): LiveMessage {
  const open = openTrace(message);
  if (!open) return message;
  const earlier = message.traces?.slice(0, -1) ?? [];
  const used = message.parts.some((part) => isTraced(part) && part.traceId === open.id);
  return { ...message, traces: used ? [...earlier, { ...open, endedAt: at }] : earlier };
}

/** Gives a step a status, and the times that follow from it where the backend gave none. */
export function withStatus(step: StepPart, status: StepStatus, at: number): StepPart {
  if (status === "running") return { startedAt: at, ...step, status };
  const ended = step.startedAt !== undefined && status !== "pending" && status !== "waiting";
  return ended ? { endedAt: at, ...step, status } : { ...step, status };
}

export function mapSteps(parts: readonly Part[], change: (step: StepPart) => StepPart): readonly Part[] {
  const next = parts.map((part) => (isKind(part, "step") ? change(part) : part));
  return next.every((part, index) => part === parts[index]) ? parts : next;
}

/**
 * A step that came with no status is done when the next thing arrives, unless that thing is under it.
 * Such steps that still run form a chain from parent to child.
 */
export function finishImplied(message: LiveMessage, at: number, parentId?: string): LiveMessage {
  const { impliedSteps = [] } = message.run;
  const kept = parentId === undefined ? 0 : impliedSteps.indexOf(parentId) + 1;
  if (kept === impliedSteps.length) return message;
  const parts = [...message.parts];
  // They are near the end, so a long trace is not read through for each step.
  for (const id of impliedSteps.slice(kept)) {
    const index = parts.findLastIndex((part) => part.id === id);
    const step = parts[index];
    if (isKind(step, "step")) parts[index] = withStatus(step, "done", at);
  }
  return { ...message, run: { ...message.run, impliedSteps: impliedSteps.slice(0, kept) }, parts };
}
