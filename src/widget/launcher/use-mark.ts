import { useState } from "react";
import { useChatState } from "../../react/hooks.js";

/** What a closed launcher has to tell. */
export type Mark = "running" | "waiting" | "unread";

export function useMark(open: boolean): Mark | undefined {
  const thread = useChatState((state) => `${state.threadId} ${state.loading}`);
  const run = useChatState((state) => state.messages.at(-1)?.run?.id);
  const status = useChatState((state) => (state.runningActions.length > 0 ? "running" : state.messages.at(-1)?.status));
  const moment = `${run} ${status}`;
  const [seen, setSeen] = useState({ thread, moment });
  // What a thread held when it was loaded is not news.
  if (seen.thread !== thread || (open && seen.moment !== moment)) setSeen({ thread, moment });

  if (open || !status || status === "stopped") return undefined;
  if (status === "running" || status === "waiting") return status;
  return seen.moment === moment ? undefined : "unread";
}
