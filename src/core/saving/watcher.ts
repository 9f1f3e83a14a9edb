import type { Host } from "../host.js";
import type { ThreadStorage } from "../storage.js";

interface Watched {
  host: Host;
  storage(): ThreadStorage;
  /** The revision of a thread that this tab already has. */
  revisionOf(threadId: string): number | undefined;
  /** The page may be about to go. */
  onLeaving(): void;
  /** Reads what other tabs have saved. It never rejects. */
  catchUp(): Promise<void>;
}

/** Hears of other tabs' saves, and of this page being hidden, shown or closed. */
export class Watcher {
  private readonly watched: Watched;
  private listening: AbortController | undefined;
  private busy = false;
  private behind = false;

  constructor(watched: Watched) {
    this.watched = watched;
  }

  get on(): boolean {
    return this.listening !== undefined;
  }

  start(): void {
    const { host, storage, revisionOf, onLeaving } = this.watched;
    this.listening = new AbortController();
    const { signal } = this.listening;
    const onVisibility = (): void => (document.hidden ? onLeaving() : void this.catchUp());
    globalThis.document?.addEventListener("visibilitychange", onVisibility, { signal });
    globalThis.addEventListener?.("beforeunload", onLeaving, { signal });
    host.attempt(() => {
      const unsubscribe = storage().subscribe?.((change) => {
        const known = change && revisionOf(change.threadId);
        if (known === undefined || known !== change?.revision) void this.catchUp();
      });
      signal.addEventListener("abort", () => unsubscribe?.());
    });
  }

  stop(): void {
    this.listening?.abort();
    this.listening = undefined;
  }

  /** Calls that come while one is under way make one more round between them. */
  async catchUp(): Promise<void> {
    this.behind = true;
    if (this.busy) return;
    this.busy = true;
    while (this.behind) {
      this.behind = false;
      await this.watched.catchUp();
    }
    this.busy = false;
  }
}
