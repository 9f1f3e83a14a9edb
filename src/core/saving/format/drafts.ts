import type { Message } from "../../message.js";
import type { Part } from "../../parts.js";

const LIFETIME = 24 * 60 * 60 * 1000;

const isDraft = (part: Part): boolean => part.kind === "draft";

/** When a message's draft is due to be dropped: never, if it has none. */
export function draftExpiresAt({ parts, run, createdAt = 0 }: Message): number {
  const drafted = parts.some(isDraft) || run?.before?.parts.some(isDraft);
  return drafted ? (run?.startedAt ?? createdAt) + LIFETIME : Infinity;
}

export function withoutDrafts(message: Message): Message {
  const keep = (parts: readonly Part[]): Part[] => parts.filter((part) => !isDraft(part));
  const { run } = message;
  return {
    ...message,
    parts: keep(message.parts),
    ...(run?.before && { run: { ...run, before: { ...run.before, parts: keep(run.before.parts) } } }),
  };
}
