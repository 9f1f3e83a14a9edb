import type { Conversation } from "../conversation.js";
import { newId } from "../id.js";
import type { Message } from "../message.js";
import { reduceAt } from "../reduce.js";
import { pause } from "../replay.js";
import { openRequests } from "../requests.js";
import type { ThreadStorage } from "../storage.js";
import { CUT } from "../stream.js";
import { within } from "../within.js";
import { Copy } from "./copy.js";
import { Unreadable } from "./head.js";
import { RunLocks } from "./run-locks.js";

/** Milliseconds, all of them. */
const STREAM_DELAY = 500;
const RETRY_DELAY = 5000;
/** A claim that is not renewed for this long belongs to a tab that has gone. */
const CLAIM_LIFETIME = 5000;
/** The longest that an answer waits for a slow storage. */
const ANSWER_PATIENCE = 10_000;
/** Where no lock tells, a run that saves nothing for this long has lost its tab. */
const SILENCE = 15_000;
const MAX_CONFLICTS = 20;

/** What a link needs of the keeper of all threads. */
export interface Owner {
  storage(): ThreadStorage;
  /** Aborts when the store is disconnected. */
  awake(): AbortSignal;
  /** Whether anyone is looking, which is when a failed save is tried again unasked. */
  watched(): boolean;
  /** A thread's content or row may have changed. */
  changed(): void;
  /** How the latest save went. */
  failed(threadId: string, thrown: unknown): void;
  succeeded(threadId: string): void;
  deleted(threadId: string): void;
}

const runOf = (message: Message): string => message.run?.id ?? message.id;

/** Keeps one conversation and its stored copy in step, among other tabs that do the same. */
export class Link {
  readonly conversation: Conversation;
  readonly copy: Copy;
  /** Set for a thread that must not be written to again. */
  closed = false;
  private readonly owner: Owner;
  private readonly tab = newId();
  private readonly locks = new RunLocks();
  private readonly awaited = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;
  private timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;
  private savePending: Promise<void> | undefined;
  private milestone: readonly unknown[] = [];
  private composerText = "";
  private claims = 0;
  private failures = 0;
  private rival = { claim: "", seenAt: 0 };

  constructor(conversation: Conversation, owner: Owner) {
    this.conversation = conversation;
    this.owner = owner;
    this.copy = new Copy(conversation, owner.storage);
  }

  /** Whether nothing would be lost if the thread left memory. */
  get idle(): boolean {
    const { running, runningActions } = this.conversation;
    const busy = running || this.timer || runningActions.length + this.tasks + this.awaited.size + this.claims > 0;
    return !busy && !this.copy.unsaved;
  }

  /** Called for each token, so it only decides how soon to save. Gives whether it was more than a token. */
  changed(): boolean {
    const { thread, running, runningActions } = this.conversation;
    const { last, composerText } = thread;
    if (running && last) void this.locks.take(runOf(last));
    const milestone = [last?.id, last?.status, last?.run?.firedSignals, last?.answers, running, runningActions];
    const reached = milestone.some((value, index) => value !== this.milestone[index]);
    const token = running && !reached && composerText === this.composerText;
    this.milestone = milestone;
    this.composerText = composerText;
    const { delay = STREAM_DELAY } = this.owner.storage();
    const least = this.failures > 0 ? RETRY_DELAY : token ? STREAM_DELAY : 0;
    this.saveIn(reached ? 0 : Math.max(delay, least));
    return !token;
  }

  /** Saves now, and never rejects. */
  save(): Promise<void> {
    clearTimeout(this.timer?.id);
    this.timer = undefined;
    this.savePending ??= this.inTurn(async () => {
      this.savePending = undefined;
      try {
        for (let conflicts = 0; !(await this.push()); conflicts++) {
          if (conflicts === MAX_CONFLICTS) throw new Error("The storage keeps refusing the thread's revision.");
          await this.pull();
        }
        this.failures = 0;
        if (!this.closed) this.owner.succeeded(this.conversation.thread.id);
      } catch (thrown) {
        this.fail(thrown);
        if (this.owner.watched()) this.saveIn(RETRY_DELAY * 2 ** Math.min(this.failures, 5));
        this.failures++;
      }
      this.copy.follow();
      const { running, runningActions, thread } = this.conversation;
      if (runningActions.length > 0) this.saveIn(CLAIM_LIFETIME / 3);
      // A run's lock outlasts it until its end is saved, or the next tab would take it for a cut one.
      if (this.timer?.at === undefined || this.timer.at > Date.now()) {
        this.locks.keep([...this.awaited, running ? thread.last?.run?.id : undefined]);
      }
      this.owner.changed();
    });
    return this.savePending;
  }

  /** Saves what is waiting for its time. */
  flush(): void {
    if (this.timer) void this.save();
  }

  saved(): Promise<void> {
    return within(ANSWER_PATIENCE, () => this.save()).catch(() => {});
  }

  /** Reads what others have saved. Gives false if the storage or the thread could not be read. */
  refresh(opening = false): Promise<boolean> {
    return this.inTurn(async () => {
      try {
        await this.pull(opening);
        return true;
      } catch (thrown) {
        this.fail(thrown);
        return false;
      }
    });
  }

  /** Where a request is at stake, acts on the latest thread and keeps other tabs out until the result is saved. */
  async claim(act: () => Promise<void>): Promise<void> {
    const { last } = this.conversation.thread;
    const unsettled = last?.role === "assistant" && (last.answers ?? last.run?.answers ?? []).length > 0;
    if (!last || !(openRequests(last).length > 0 || (unsettled && !this.conversation.running))) return act();
    this.claims++;
    const attempt = async (): Promise<boolean> => {
      await this.pull();
      return !this.rivalClaim() && this.push();
    };
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts += this.rivalClaim() ? 0 : 1) {
      const won = await within(ANSWER_PATIENCE, () => this.inTurn(attempt)).catch((thrown) => this.fail(thrown));
      // The chat goes on when the storage does not.
      if (won !== false) break;
      await pause(100, new AbortController().signal);
    }
    const done = act();
    this.claims--;
    this.saveIn(0);
    return done;
  }

  /** Stops writing, and resolves once no write is under way. */
  close(): Promise<unknown> {
    this.closed = true;
    clearTimeout(this.timer?.id);
    this.locks.keep([]);
    return this.queue;
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.tasks++;
    const result = this.queue.then(task).finally(() => this.tasks--);
    this.queue = result.catch(() => {});
    return result;
  }

  private saveIn(delay: number): void {
    const at = Date.now() + delay;
    if (this.closed || (this.timer && this.timer.at <= at)) return;
    clearTimeout(this.timer?.id);
    this.timer = { at, id: setTimeout(() => void this.save(), delay) };
  }

  private fail(thrown: unknown): void {
    if (thrown instanceof Unreadable) void this.close();
    this.owner.failed(this.conversation.thread.id, thrown);
  }

  /** Another tab's claim, while it is good. Timed by this tab's clock alone. */
  private rivalClaim(): string | undefined {
    const claim = this.copy.head?.claim;
    if (!claim || claim.startsWith(this.tab)) return undefined;
    if (claim !== this.rival.claim) this.rival = { claim, seenAt: Date.now() };
    return Date.now() - this.rival.seenAt < CLAIM_LIFETIME ? claim : undefined;
  }

  private async push(): Promise<boolean> {
    if (this.closed) return true;
    const claiming = this.claims + this.conversation.runningActions.length > 0;
    return this.copy.push(this.rivalClaim() ?? (claiming ? `${this.tab}:${Date.now()}` : undefined));
  }

  private async pull(opening = false): Promise<void> {
    if (this.closed) return;
    const { thread, running } = this.conversation;
    if (!(await this.copy.pull())) {
      if (!running && this.claims === 0 && !this.copy.unsaved) return this.owner.deleted(thread.id);
      this.copy.reset();
      this.saveIn(0);
    }
    // The rival's time is counted from now.
    this.rivalClaim();
    if (this.copy.typingUnsaved) this.saveIn(STREAM_DELAY);
    for (const message of thread.all()) {
      const cut = opening && message === thread.last && message.status === "disconnected";
      if (cut || this.runsElsewhere(message)) void this.takeOver(message, opening);
    }
    this.owner.changed();
  }

  private runsElsewhere(message: Message | undefined): message is Message {
    const { running, thread } = this.conversation;
    return message?.status === "running" && !(running && message === thread.last);
  }

  /** Once the tab that reads a run has gone, which after a reload is at once, resumes it or marks it as cut. */
  private async takeOver(seen: Message, opening: boolean): Promise<void> {
    const runId = runOf(seen);
    const signal = this.owner.awake();
    if (this.awaited.has(runId) || signal.aborted) return;
    this.awaited.add(runId);
    const { conversation, copy, locks } = this;
    const latest = (): Message | undefined => conversation.thread.get(seen.id);
    if (!opening && !(await locks.isHeld(runId))) {
      for (let heard: Message | undefined; heard !== latest() && this.runsElsewhere(latest()) && !signal.aborted; ) {
        heard = latest();
        await pause(SILENCE, signal);
      }
    }
    await Promise.race([locks.take(runId), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    if (!signal.aborted) await this.refresh();
    this.awaited.delete(runId);
    const message = latest();
    if (!signal.aborted && !this.closed && message && runOf(message) === runId) {
      const orphaned = this.runsElsewhere(message);
      if (orphaned) conversation.put(reduceAt(message, CUT, copy.head?.savedAt ?? Date.now(), () => {}));
      if ((orphaned || opening) && conversation.thread.last?.id === seen.id) void conversation.resume();
    }
    this.saveIn(0);
  }
}
