import type { Conversation } from "../conversation.js";

/** Milliseconds for which tokens, and by default typing, are gathered into one save. */
export const SAVE_DELAY = 500;
const RETRY_DELAY = 5000;

/** Decides when a thread is next saved. */
export class SaveTimer {
  private readonly save: () => void;
  private timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;
  private milestone: readonly unknown[] = [];
  private composerText = "";
  private failures = 0;

  constructor(save: () => void) {
    this.save = save;
  }

  get pending(): boolean {
    return this.timer !== undefined;
  }

  get due(): boolean {
    return this.timer !== undefined && this.timer.at <= Date.now();
  }

  /** Saves after a time, unless a save is coming sooner. */
  saveIn(delay: number): void {
    const at = Date.now() + delay;
    if (this.timer && this.timer.at <= at) return;
    this.cancel();
    this.timer = { at, id: setTimeout(this.save, delay) };
  }

  cancel(): void {
    clearTimeout(this.timer?.id);
    this.timer = undefined;
  }

  /**
   * A question, an answer, a signal or a run's end is saved at once, and tokens and typing are gathered.
   * Gives whether the change was more than a token.
   */
  changed({ thread, running, runningActions }: Conversation, typingDelay = SAVE_DELAY): boolean {
    const { last, composerText } = thread;
    const milestone = [last?.id, last?.status, last?.run?.firedSignals, last?.answers, running, runningActions];
    const reached = milestone.some((value, index) => value !== this.milestone[index]);
    const token = running && !reached && composerText === this.composerText;
    this.milestone = milestone;
    this.composerText = composerText;
    const least = this.failures > 0 ? RETRY_DELAY : token ? SAVE_DELAY : 0;
    this.saveIn(reached ? 0 : Math.max(typingDelay, least));
    return !token;
  }

  succeeded(): void {
    this.failures = 0;
  }

  failed({ retry }: { retry: boolean }): void {
    if (retry) this.saveIn(RETRY_DELAY * 2 ** Math.min(this.failures, 5));
    this.failures++;
  }
}
