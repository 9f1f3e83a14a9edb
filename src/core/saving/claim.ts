import type { Conversation } from "../conversation.js";
import { newId } from "../id.js";
import { openRequests } from "../requests.js";

/** A claim that is not renewed for this many milliseconds belongs to a tab that has gone. */
export const CLAIM_LIFETIME = 5000;

/** Whether a turn taken now could answer, cancel or send again something that another tab is answering. */
export function needsClaim({ thread: { last }, running }: Conversation): boolean {
  if (!last) return false;
  const answered = last.role === "assistant" && (last.answers ?? last.run?.answers ?? []).length > 0;
  return openRequests(last).length > 0 || (answered && !running);
}

/** The `claim` in a thread's head, by which one tab keeps the others from answering the same request. */
export class Claim {
  private readonly tab = newId();
  private seen = { claim: "", at: 0 };

  /** Another tab's claim, while it is good. It is timed from when it was first seen, since clocks may differ. */
  rival(stored: string | undefined): string | undefined {
    if (!stored || stored.startsWith(this.tab)) return undefined;
    if (stored !== this.seen.claim) this.seen = { claim: stored, at: Date.now() };
    return Date.now() - this.seen.at < CLAIM_LIFETIME ? stored : undefined;
  }

  /** What to save in place of `stored`. */
  next(stored: string | undefined, wanted: boolean): string | undefined {
    return this.rival(stored) ?? (wanted ? `${this.tab}:${Date.now()}` : undefined);
  }
}
