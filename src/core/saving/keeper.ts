import type { Conversation } from "../conversation.js";
import { isObject } from "../json.js";
import type { Message } from "../message.js";
import { errorText } from "../options.js";
import type { Shelf } from "../shelf.js";
import type { ThreadStorage } from "../storage.js";
import { within } from "../within.js";
import { Catalogue } from "./catalogue.js";
import { Unreadable } from "./head.js";
import { noteThread, recallThread } from "./last-thread.js";
import { Link, type Owner } from "./link.js";
import { watchPage } from "./page.js";

const PATIENCE = 15_000;
/** Stands for the list among the threads whose last call to the storage failed. */
const LIST = "";

/** Keeps a store's threads in one storage. */
export class Keeper {
  private readonly shelf: Shelf;
  private readonly catalogue = new Catalogue();
  private readonly links = new Map<string, Link>();
  private readonly failures = new Set<string>();
  private readonly owner: Owner;
  private known: ThreadStorage;
  private awake = new AbortController();
  private unlisten: (() => void) | undefined;
  private begun = false;
  private closed = false;
  private surveying: { again: boolean } | undefined;
  private noted: string | undefined;

  constructor(shelf: Shelf, storage: ThreadStorage) {
    this.shelf = shelf;
    this.known = storage;
    if (shelf.resting) this.awake.abort();
    this.owner = {
      storage: () => this.storage,
      awake: () => this.awake.signal,
      watched: () => this.unlisten !== undefined,
      changed: () => this.publish(),
      failed: (id, thrown) => this.fail(id, thrown),
      succeeded: (id) => this.recover(id),
      deleted: (id) => this.forget(id),
    };
  }

  /** The latest with the same name, since a host's inline storage may close over a fresh token. */
  private get storage(): ThreadStorage {
    const { storage } = this.shelf.host.options();
    if (storage && storage.name === this.known.name) this.known = storage;
    return this.known;
  }

  /** Reads the list, and brings back the thread that was last in view or, if `pinned`, the one that is. */
  async begin(pinned: boolean): Promise<void> {
    const { shelf, catalogue } = this;
    await this.list();
    if (this.closed) return;
    const first = shelf.current.thread;
    const recalled = recallThread(this.storage.name);
    const newest = catalogue.rows([]).find(({ problem }) => !problem)?.id;
    const last = recalled === "" ? undefined : catalogue.has(recalled) ? recalled : newest;
    const id = pinned ? first.id : last;
    if (id !== undefined && catalogue.has(id)) {
      // What is stored takes the place of the messages that the store was made with.
      if (pinned) shelf.conversations.delete(id);
      const link = await this.fetch(id);
      if (this.closed) return;
      if (link || pinned) {
        shelf.current = link?.conversation ?? shelf.conversation(catalogue.problem(id) ? undefined : id);
        const { thread } = shelf.current;
        if (!pinned) shelf.conversations.delete(first.id);
        thread.composerText = [...new Set([thread.composerText, first.composerText])].filter(Boolean).join("\n");
      }
    }
    this.begun = true;
    const { thread } = shelf.current;
    if (thread.composerText || (pinned && thread.last?.run)) this.changed(shelf.current);
    this.publish();
    this.listen(false);
    this.attend();
  }

  changed(conversation: Conversation): void {
    if (this.begun && this.link(conversation)?.changed()) this.publish();
  }

  saved(conversation: Conversation): Promise<void> | undefined {
    return this.link(conversation)?.saved();
  }

  claim(conversation: Conversation, act: () => Promise<void>): Promise<void> | undefined {
    return this.link(conversation)?.claim(act);
  }

  /** Another thread is in view: those that are safely stored leave memory. */
  shown(): void {
    for (const [id, link] of this.links) {
      if (link.conversation === this.shelf.current || !link.idle || link.closed) continue;
      if (link.copy.head) this.catalogue.note(link.copy.head);
      void link.close();
      this.links.delete(id);
      this.shelf.conversations.delete(id);
    }
    this.publish();
  }

  async open(id: string): Promise<void> {
    const found = this.shelf.conversations.has(id) && !this.links.has(id) ? true : await this.fetch(id);
    if (found && !this.closed) this.shelf.show(id);
  }

  async read(id: string): Promise<readonly Message[] | undefined> {
    return this.catalogue.has(id) ? (await this.fetch(id, false))?.conversation.thread.messages : undefined;
  }

  async rename(id: string, title: string): Promise<void> {
    const conversation = this.shelf.conversations.get(id);
    const link = conversation ? this.link(conversation) : this.catalogue.has(id) && (await this.fetch(id, false));
    if (!link || link.closed) return;
    link.copy.title = title.trim();
    this.publish();
    await link.save();
  }

  async remove(id: string): Promise<void> {
    const link = this.links.get(id);
    await link?.close();
    try {
      await within(PATIENCE, () => this.storage.remove({ threadId: id }));
    } catch (thrown) {
      // A thread that never reached the storage is gone all the same.
      if (link?.copy.head || this.catalogue.has(id)) {
        if (link && !this.catalogue.problem(id)) link.closed = false;
        return this.fail(id, thrown);
      }
    }
    this.forget(id);
    // There may be room now.
    await Promise.all([...this.failures].map((failed) => this.links.get(failed)?.save()));
  }

  wake(): void {
    if (this.awake.signal.aborted) this.awake = new AbortController();
    this.listen();
  }

  rest(): void {
    this.awake.abort();
    this.flush();
    this.listen();
  }

  /** The store has moved on to another storage. */
  close(): void {
    this.closed = true;
  }

  /** Hears of other tabs, and of the page closing, for as long as anyone is subscribed. */
  listen(catchUp = true): void {
    const wanted = this.begun && this.shelf.watched && !this.awake.signal.aborted;
    if (wanted === (this.unlisten !== undefined)) return;
    this.unlisten?.();
    this.unlisten = undefined;
    if (!wanted) return;
    const control = new AbortController();
    const { signal } = control;
    this.unlisten = () => control.abort();
    watchPage({ leaving: () => this.flush(), back: () => void this.survey() }, signal);
    this.shelf.host.attempt(() => {
      const unwatch = this.storage.watch?.((change) => {
        const own = change && this.links.get(change.threadId)?.copy.head?.revision === change.revision;
        if (!own) void this.survey();
      });
      signal.addEventListener("abort", () => unwatch?.());
    });
    if (catchUp) void this.survey();
  }

  private flush(): void {
    for (const link of this.links.values()) link.flush();
  }

  /** Nothing, for a conversation that has been deleted and is still winding down. */
  private link(conversation: Conversation): Link | undefined {
    const { id } = conversation.thread;
    if (this.shelf.conversations.get(id) !== conversation) return undefined;
    const link = this.links.get(id) ?? new Link(conversation, this.owner);
    this.links.set(id, link);
    return link;
  }

  /** Brings a thread into memory. Nothing, if it cannot be read. */
  private async fetch(id: string, opening = true): Promise<Link | undefined> {
    const { shelf, links } = this;
    if (this.closed) return undefined;
    const known = links.has(id);
    const link = this.link(shelf.conversation(id));
    const read = await link?.refresh(opening);
    if (links.get(id) !== link) return undefined;
    if (read || link?.copy.head || (known && link?.copy.unsaved)) return link;
    links.delete(id);
    shelf.conversations.delete(id);
    this.publish();
    return undefined;
  }

  private async list(): Promise<void> {
    try {
      const heads = await within(PATIENCE, () => this.storage.list());
      if (!Array.isArray(heads)) throw new TypeError("A storage's list() must give an array.");
      this.catalogue.replace(heads, (head, thrown) => this.fail(isObject(head) ? `${head.id}` : LIST, thrown));
      this.recover(LIST);
    } catch (thrown) {
      this.fail(LIST, thrown);
    }
  }

  /** Catches up with other tabs. Calls that come meanwhile make one more round between them. */
  private async survey(): Promise<void> {
    if (this.surveying) {
      this.surveying.again = true;
      return;
    }
    const round = { again: true };
    for (this.surveying = round; round.again && !this.closed; ) {
      round.again = false;
      await this.list();
      const stale = [...this.links].filter(
        ([id, { copy }]) => copy.head?.revision !== this.catalogue.revision(id) || copy.head?.status === "running",
      );
      await Promise.all(stale.map(([, link]) => link.refresh()));
      this.publish();
    }
    this.surveying = undefined;
    this.attend(false);
  }

  /** Threads out of view that need something done: a run to follow, or a draft to drop. */
  private attend(opening = true): void {
    for (const { id, status, draftUntil = Infinity } of this.catalogue.heads()) {
      if (draftUntil <= Date.now()) void this.fetch(id, false).then((link) => link?.save());
      else if (status === "running" && !this.links.has(id)) void this.fetch(id, opening);
    }
  }

  private forget(id: string): void {
    void this.links.get(id)?.close();
    this.links.delete(id);
    this.catalogue.remove(id);
    if (!this.closed) this.shelf.drop(id);
    this.recover(id);
    this.publish();
  }

  private fail(id: string, cause: unknown): void {
    const { shelf } = this;
    if (cause instanceof Unreadable) {
      if (!this.catalogue.mark(id, cause.problem)) return;
      const message = `Thread "${id}" was left as it is, because ${cause.message}.`;
      shelf.host.report({ source: "storage", code: cause.problem, message, cause });
    } else {
      this.failures.add(id);
      const code = Object(cause).name === "QuotaExceededError" ? "full" : "unavailable";
      if (shelf.problem === code) return;
      if (!this.closed) shelf.problem = code;
      shelf.host.report({ source: "storage", code, message: `The storage is ${code}: ${errorText(cause)}`, cause });
    }
    this.publish();
  }

  private recover(id: string): void {
    // Only a thread with something unsaved keeps the problem alive once the storage has answered.
    for (const failed of this.failures) {
      const { copy } = this.links.get(failed) ?? {};
      if (failed === id || (!copy?.unsaved && (failed !== LIST || this.links.get(id)?.copy.head))) {
        this.failures.delete(failed);
      }
    }
    if (this.failures.size === 0 && !this.closed) this.shelf.problem = undefined;
  }

  private publish(): void {
    const { shelf } = this;
    if (this.closed || !this.begun) return;
    shelf.threads = this.catalogue.rows([...this.links.values()]);
    const { id } = shelf.current.thread;
    const last = shelf.threads.some((row) => row.id === id) ? id : "";
    if (last !== this.noted && (last || this.noted !== undefined)) noteThread(this.known.name, last);
    this.noted = last;
    shelf.host.changed();
  }
}
