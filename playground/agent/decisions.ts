import type { Turn } from "agentpane/agent";
import type { Answer } from "agentpane/core";

/** What the reader decided for this turn. A new question also carries answers, but those cancel an earlier turn's. */
export function decisions(turn: Turn): readonly Answer[] {
  return turn.request.messages.at(-1)?.role === "assistant" ? turn.answers : [];
}
