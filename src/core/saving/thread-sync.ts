import type { Conversation } from "../conversation.js";
import type { ThreadStorage } from "../storage.js";
import { within } from "../within.js";
import { CLAIM_LIFETIME, Claim, needsClaim } from "./claim.js";
import { Unreadable } from "./format/unreadable.js";
import { RunHandover } from "./run-handover.js";
import { SAVE_DELAY, SaveTimer } from "./save-timer.js";
import { StoredCopy } from "./stored-copy.js";

/** The most milliseconds for which an answer waits for a slow storage. */
const ANSWER_PATIENCE = 10_000;
const CLAIM_RETRY_DELAY = 100;
const MAX_CONFLICTS = 20;

/** What one thread's sync needs of the saver of them all. */
export interface SyncOwner {
  storage(): ThreadStorage;
  /** Aborts when the store is disconnected. */
  connected(): AbortSignal;
  /** Whether anyone is looking, which is when a failed save is tried again unasked. */
  watched(): boolean;
  /** A thread's content or summary may have changed. */
  changed(): void;
  /** How the latest call to the storage went. */
  failed(threadId: string, thrown: unknown): void;
  succeeded(threadId: string): void;
  deleted(threadId: string): void;
}

/** Loads and saves one thread, one call at a time, among other tabs that do the same. */
export class ThreadSync {
  readonly conversation: Conversation;
  readonly copy: StoredCopy;
  /** Set for a thread that must not be written to again. */
  closed = false;
  private readonly owner: SyncOwner;
  private readonly timer = new SaveTimer(() => void this.save());
  private readonly claim = new Claim();
  private readonly handover: RunHandover;
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;
  private nextSave: Promise<void> | undefined;
  private claimants = 0;

  constructor(conversation: Conversation, owner: SyncOwner) {
    this.conversation = conversation;
    this.owner = owner;
    this.copy = new StoredCopy(conversation, owner.storage);
    this.handover = new RunHandover(conversation, {
      connected: owner.connected,
      refresh: async () => {
        await this.refresh();
        return this.closed ? undefined : (this.copy.head?.savedAt ?? Date.now());
      },
      settled: () => this.timer.saveIn(0),
    });
  }

  /** Whether nothing would be lost if the thread left memory. */
  get idle(): boolean {
    const busy = this.conversation.running || this.claiming || this.tasks > 0;
    return !busy && !this.timer.pending && !this.handover.waiting && !this.copy.unsaved;
  }

  /** Called for each token, so it only decides how soon to save. Gives whether it was more than a token. */
  changed(): boolean {
    this.handover.lockOwnRun();
    return this.timer.changed(this.conversation, this.owner.storage().saveDelay);
  }

  /** Saves now, and never rejects. */
  save(): Promise<void> {
    this.timer.cancel();
    this.nextSave ??= this.inTurn(async () => {
      this.nextSave = undefined;
      await this.pushMerging().catch((thrown) => {
        this.fail(thrown);
        this.timer.failed({ retry: this.owner.watched() && !this.closed });
      });
      this.copy.showLatest();
      if (this.conversation.runningActions.length > 0 && !this.closed) this.timer.saveIn(CLAIM_LIFETIME / 3);
      // A run's lock outlasts it until its end is saved, or the next tab would take it for a cut one.
      if (!this.timer.due) this.handover.unlockEndedRuns();
      this.owner.changed();
    });
    return this.nextSave;
  }

  /** Saves what is waiting for its time. */
  flush(): void {
    if (this.timer.pending) void this.save();
  }

  /** Saves now, but does not wait long for it. */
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
  async exclusively(act: () => Promise<void>): Promise<void> {
    if (!needsClaim(this.conversation)) return act();
    this.claimants++;
    // The chat goes on when the storage does not.
    await this.winClaim().catch((thrown) => this.fail(thrown));
    const done = act();
    this.claimants--;
    this.timer.saveIn(0);
    return done;
  }

  /** Stops writing, and resolves once no write is under way. */
  close(): Promise<unknown> {
    this.closed = true;
    this.timer.cancel();
    this.handover.unlockAll();
    return this.queue;
  }

  private get claiming(): boolean {
    return this.claimants + this.conversation.runningActions.length > 0;
  }

  private rivalClaim(): string | undefined {
    return this.claim.rival(this.copy.head?.claim);
  }

  private async winClaim(): Promise<void> {
    const attempt = async (): Promise<boolean> => {
      await this.pull();
      return !this.rivalClaim() && this.push();
    };
    let conflicts = 0;
    while (conflicts < MAX_CONFLICTS && !(await within(ANSWER_PATIENCE, () => this.inTurn(attempt)))) {
      await new Promise((resolve) => setTimeout(resolve, CLAIM_RETRY_DELAY));
      if (!this.rivalClaim()) conflicts++;
    }
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.tasks++;
    const result = this.queue.then(task).finally(() => this.tasks--);
    this.queue = result.catch(() => {});
    return result;
  }

  private fail(thrown: unknown): void {
    if (thrown instanceof Unreadable) void this.close();
    this.owner.failed(this.conversation.thread.id, thrown);
  }

  /** Each time that another tab has saved first, takes in its changes and tries again. */
  private async pushMerging(): Promise<void> {
    for (let conflicts = 0; !(await this.push()); conflicts++) {
      if (conflicts === MAX_CONFLICTS) {
        throw new Error("Its save() keeps giving false. It must give true when baseRevision is the stored revision.");
      }
      await this.pull();
    }
    this.timer.succeeded();
    if (!this.closed) this.owner.succeeded(this.conversation.thread.id);
  }

  private async push(): Promise<boolean> {
    return this.closed || this.copy.push(this.claim.next(this.copy.head?.claim, this.claiming));
  }

  private async pull(opening = false): Promise<void> {
    if (this.closed) return;
    const { thread, running } = this.conversation;
    if (!(await this.copy.pull())) {
      if (!running && this.claimants === 0 && !this.copy.unsaved) return this.owner.deleted(thread.id);
      this.copy.reset();
      this.timer.saveIn(0);
    }
    // The rival's time is counted from now.
    this.rivalClaim();
    if (this.copy.typingUnsaved) this.timer.saveIn(SAVE_DELAY);
    this.handover.awaitOthers(opening);
    this.owner.changed();
  }
}
