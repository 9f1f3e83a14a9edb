import type { ReactNode } from "react";
import type { ThreadSummary } from "../../core/storage.js";
import { useUi } from "../../ui/scope.js";

const LABELS = {
  running: "threadRunning",
  waiting: "threadWaiting",
  failed: "threadInterrupted",
  disconnected: "threadInterrupted",
  newer: "threadNewer",
  damaged: "threadDamaged",
} as const;

/** A dot and a word for a thread that is running, needs the reader or cannot be read. */
export function ThreadMark({ thread: { problem, status } }: { thread: ThreadSummary }): ReactNode {
  const { t } = useUi();
  const state = problem ?? status;
  if (!state || state === "done" || state === "stopped") return null;
  return <span className={`ap-threads-mark ap-threads-mark-${state}`}>{t(LABELS[state])}</span>;
}
