import type { Conversation } from "../conversation.js";
import { isObject } from "../json.js";
import type { Message } from "../message.js";
import type { OpenThreads } from "../open-threads.js";
import type { ThreadStorage } from "../storage.js";
import { within } from "../within.js";
import { Failures, LIST } from "./failures.js";
import { Unreadable } from "./format/unreadable.js";
import { LastThread } from "./last-thread.js";
import { ThreadIndex } from "./thread-index.js";
import { type SyncOwner, ThreadSync } from "./thread-sync.js";
import { Watcher } from "./watcher.js";

const PATIENCE = 15_000;

/**
 * Moves a store's threads between memory and one storage. This is the way into the folder:
 * each thread in memory has a `ThreadSync`, the `ThreadIndex` lists the rest, and `format/` is what is stored.
 */
export class Saver {
  private readonly threads: OpenThreads;
  private readonly index = new ThreadIndex();
  private readonly syncs = new Map<string, ThreadSync>();
  private readonly failures = new Failures();
  private readonly lastThread: LastThread;
  private readonly watcher: Watcher;
  private readonly owner: SyncOwner;
  private latestStorage: ThreadStorage;
  private connected = new AbortController();
  private begun = false;
  private closed = false;

  constructor(threads: OpenThreads, storage: ThreadStorage) {
    this.threads = threads;
    this.latestStorage = storage;
    this.lastThread = new LastThread(storage.name);
    if (threads.disconnected) this.connected.abort();
    this.watcher = new Watcher({
      host: threads.host,
      storage: () => this.storage,
      revisionOf: (id) => this.syncs.get(id)?.copy.head?.revision,
      onLeaving: () => this.flush(),
      catchUp: () => this.catchUp(),
    });
    this.owner = {
      storage: () => this.storage,
      connected: () => this.connected.signal,
      watched: () => this.watcher.on,
      changed: () => this.publish(),
      failed: (id, thrown) => this.fail(id, thrown),
      succeeded: (id) => this.recover(id),
      deleted: (id) => this.forget(id),
    };
  }

  /** The latest with the same name, since a host's inline storage may close over a fresh token. */
  private get storage(): ThreadStorage {
    const { storage } = this.threads.host.options();
    if (storage && storage.name === this.latestStorage.name) this.latestStorage = storage;
    return this.latestStorage;
  }

  /** Reads the list, and brings back the thread that was last in view or, if `pinned`, the one that is. */
  async begin(pinned: boolean): Promise<void> {
    const { threads, index } = this;
    await this.readList();
    if (this.closed) return;
    const first = threads.current.thread;
    const id = pinned ? first.id : this.lastThread.recall(index);
    if (index.has(id)) {
      // What is stored takes the place of the messages that the store was made with.
      if (pinned) threads.conversations.delete(id);
      const sync = await this.load(id);
      if (this.closed) return;
      if (sync || pinned) {
        threads.current = sync?.conversation ?? threads.conversation(index.problem(id) ? undefined : id);
        const { thread } = threads.current;
        if (!pinned) threads.conversations.delete(first.id);
        thread.composerText = [...new Set([thread.composerText, first.composerText])].filter(Boolean).join("\n");
      }
    }
    this.begun = true;
    const { thread } = threads.current;
    if (thread.composerText || (pinned && thread.last?.run)) this.changed(threads.current);
    this.publish();
    this.watch(false);
    this.tendOutOfView(true);
  }

  changed(conversation: Conversation): void {
    if (this.begun && this.syncOf(conversation)?.changed()) this.publish();
  }

  /** Nothing, for a conversation that has been deleted and is still winding down. */
  syncOf(conversation: Conversation): ThreadSync | undefined {
    const { id } = conversation.thread;
    if (this.threads.conversations.get(id) !== conversation) return undefined;
    const sync = this.syncs.get(id) ?? new ThreadSync(conversation, this.owner);
    this.syncs.set(id, sync);
    return sync;
  }

  /** Threads out of view that are safely stored leave memory. */
  unloadIdle(): void {
    for (const [id, sync] of this.syncs) {
      if (sync.conversation === this.threads.current || !sync.idle || sync.closed) continue;
      if (sync.copy.head) this.index.note(sync.copy.head);
      void sync.close();
      this.syncs.delete(id);
      this.threads.conversations.delete(id);
    }
    this.publish();
  }

  async open(id: string): Promise<void> {
    const neverSaved = this.threads.conversations.has(id) && !this.syncs.has(id);
    if ((neverSaved || (await this.load(id))) && !this.closed) this.threads.show(id);
  }

  async read(id: string): Promise<readonly Message[] | undefined> {
    return this.index.has(id) ? (await this.load(id, false))?.conversation.thread.messages : undefined;
  }

  async rename(id: string, title: string): Promise<void> {
    const conversation = this.threads.conversations.get(id);
    const sync = conversation ? this.syncOf(conversation) : this.index.has(id) && (await this.load(id, false));
    if (!sync || sync.closed) return;
    sync.copy.title = title.trim();
    this.publish();
    await sync.save();
  }

  async delete(id: string): Promise<void> {
    const sync = this.syncs.get(id);
    await sync?.close();
    try {
      await within(PATIENCE, () => this.storage.delete({ threadId: id }));
    } catch (thrown) {
      // A thread that never reached the storage is gone all the same.
      if (sync?.copy.head || this.index.has(id)) {
        if (sync && !this.index.problem(id)) sync.closed = false;
        return this.fail(id, thrown);
      }
    }
    this.forget(id);
    // There may be room now.
    await Promise.all(this.failures.threadIds.map((failed) => this.syncs.get(failed)?.save()));
  }

  reconnect(): void {
    if (this.connected.signal.aborted) this.connected = new AbortController();
    this.watch();
  }

  disconnect(): void {
    this.connected.abort();
    this.flush();
    this.watch();
  }

  /** The store has moved on to another storage. */
  close(): void {
    this.closed = true;
  }

  /** Starts or stops the watcher, which runs for as long as anyone is subscribed to the store. */
  watch(catchUp = true): void {
    const wanted = this.begun && this.threads.watched && !this.connected.signal.aborted;
    if (!wanted) this.watcher.stop();
    if (!wanted || this.watcher.on) return;
    this.watcher.start();
    if (catchUp) void this.watcher.catchUp();
  }

  private flush(): void {
    for (const sync of this.syncs.values()) sync.flush();
  }

  /** Brings a thread into memory, `opening` it unless it is only to be read. Nothing, if it cannot be read. */
  private async load(id: string, opening = true): Promise<ThreadSync | undefined> {
    const { threads, syncs } = this;
    if (this.closed) return undefined;
    const known = syncs.has(id);
    const sync = this.syncOf(threads.conversation(id));
    const read = await sync?.refresh(opening);
    if (syncs.get(id) !== sync) return undefined;
    if (read || sync?.copy.head || (known && sync?.copy.unsaved)) return sync;
    syncs.delete(id);
    threads.conversations.delete(id);
    this.publish();
    return undefined;
  }

  private async readList(): Promise<void> {
    try {
      const heads = await within(PATIENCE, () => this.storage.list());
      if (!Array.isArray(heads)) throw new TypeError("A storage's list() must give an array.");
      this.index.replace(heads, (head, thrown) => this.fail(isObject(head) ? `${head.id}` : LIST, thrown));
      this.recover(LIST);
    } catch (thrown) {
      this.fail(LIST, thrown);
    }
  }

  private async catchUp(): Promise<void> {
    if (this.closed) return;
    await this.readList();
    const stale = [...this.syncs].filter(
      ([id, { copy }]) => copy.head?.revision !== this.index.revision(id) || copy.head?.status === "running",
    );
    await Promise.all(stale.map(([, sync]) => sync.refresh()));
    this.publish();
    this.tendOutOfView(false);
  }

  /** Loads the threads that have a draft to drop, or a run to follow. */
  private tendOutOfView(opening: boolean): void {
    for (const { id, status, draftExpiresAt = Infinity } of this.index.heads()) {
      if (draftExpiresAt <= Date.now()) void this.load(id, false).then((sync) => sync?.save());
      else if (status === "running" && !this.syncs.has(id)) void this.load(id, opening);
    }
  }

  private forget(id: string): void {
    void this.syncs.get(id)?.close();
    this.syncs.delete(id);
    this.index.remove(id);
    if (!this.closed) this.threads.drop(id);
    this.recover(id);
    this.publish();
  }

  private fail(id: string, cause: unknown): void {
    const error = cause instanceof Unreadable ? this.index.markUnreadable(id, cause) : this.failures.add(id, cause);
    if (!error) return;
    this.publish();
    this.threads.host.report(error);
  }

  /** The storage has answered for `id`. Only a thread with something unsaved now keeps the problem alive. */
  private recover(id: string): void {
    const wrote = this.syncs.get(id)?.copy.head !== undefined;
    this.failures.clear((failed) => failed === id || (failed === LIST ? wrote : !this.syncs.get(failed)?.copy.unsaved));
  }

  private publish(): void {
    const { threads } = this;
    if (this.closed || !this.begun) return;
    threads.summaries = this.index.summaries(this.syncs.values());
    threads.problem = this.failures.problem;
    this.lastThread.note(threads.summaries.find(({ id }) => id === threads.current.thread.id)?.id);
    threads.host.changed();
  }
}
