import type { JsonObject } from "./json.js";
import type { MessageStatus } from "./message.js";

/** What a list of threads needs of one. A storage keeps it whole, fields that it does not know included. */
export type ThreadHead = JsonObject & {
  readonly id: string;
  /** Grows with each save. */
  readonly revision: number;
};

/** A thread as it is stored: plain JSON, which a storage need not look into. */
export interface StoredThread {
  readonly head: ThreadHead;
  /** Its messages, their large parts and the unsent text, by key. `null` marks an entry that was removed. */
  readonly entries: JsonObject;
}

/** Where threads are kept: `browserStorage({ name })`, or the host's own over its server. */
export interface ThreadStorage {
  /** Whose threads these are. Storages with one name are the same storage; a new name starts afresh. */
  readonly name: string;
  /** The head of every thread, in any order. */
  list(): Promise<readonly ThreadHead[]>;
  /** A thread, or nothing if there is none. Entries last saved at revision `since` or earlier may be left out. */
  load(thread: { threadId: string; since: number }): Promise<StoredThread | null | undefined>;
  /**
   * If the stored revision is `base` (0 for no thread), replaces the head and the given entries, all or none, and
   * gives true. Otherwise it changes nothing and gives false.
   */
  save(change: StoredThread & { base: number }): Promise<boolean>;
  remove(thread: { threadId: string }): Promise<void>;
  /** Tells of changes, until the function that it returns is called. Default: they are read when the tab is shown. */
  watch?(listener: (change?: { threadId: string; revision: number }) => void): () => void;
  /** Milliseconds for which typing is gathered into one save. Default 500. */
  readonly delay?: number;
}

/** One row in the list of threads. */
export interface ThreadSummary {
  readonly id: string;
  /** The reader's name for it, else the start of its first question. */
  readonly title: string;
  readonly updatedAt: number;
  /** That of its last answer. */
  readonly status?: MessageStatus;
  /** Why it cannot be read. Such a thread is never written to. */
  readonly problem?: "newer" | "damaged";
}

/** Why threads are not being saved. */
export type StorageProblem = "full" | "unavailable";
