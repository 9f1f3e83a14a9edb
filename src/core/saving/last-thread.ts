import type { ThreadIndex } from "./thread-index.js";

/** The tab's own note comes first, so that two tabs each come back to their own thread. */
const PLACES = ["sessionStorage", "localStorage"] as const;
/** Noted for a thread that is empty, and so not stored. */
const EMPTY = "";

/** Remembers which of a storage's threads was last in view. Where the browser refuses, the newest is taken for it. */
export class LastThread {
  private readonly key: string;
  private noted: string | undefined;

  constructor(storageName: string) {
    this.key = `agentpane:${storageName}:thread`;
  }

  /** The id of the thread to reopen, or nothing to start with an empty one. */
  recall(index: ThreadIndex): string | undefined {
    const id = this.read();
    if (id === EMPTY) return undefined;
    return index.has(id) ? id : index.summaries([]).find(({ problem }) => !problem)?.id;
  }

  note(id = EMPTY): void {
    // A page that has only just opened on an empty thread has nothing to tell.
    const news = id !== (this.noted ?? EMPTY);
    this.noted = id;
    try {
      if (news) for (const place of PLACES) globalThis[place].setItem(this.key, id);
    } catch {}
  }

  private read(): string | undefined {
    try {
      return PLACES.map((place) => globalThis[place].getItem(this.key)).find((id) => id !== null);
    } catch {
      return undefined;
    }
  }
}
