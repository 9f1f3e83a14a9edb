import type { Conversation } from "../conversation.js";
import { compact } from "../json.js";
import type { ThreadStorage, ThreadSummary } from "../storage.js";
import { within } from "../within.js";
import { draftExpiresAt, withoutDrafts } from "./format/drafts.js";
import { readEntries, type StoredMessages, writeEntries } from "./format/entries.js";
import { type Head, readHead, VERSION } from "./format/head.js";
import { need, Unreadable } from "./format/unreadable.js";
import { mergeInto } from "./merge.js";
import { defaultTitle } from "./title.js";

/** For one call to a storage, which may be carrying a large thread over a slow network. */
const PATIENCE = 60_000;

/** The stored copy of one thread: it takes in what others saved there, and writes what has changed here. */
export class StoredCopy {
  /** As last read or written. Absent while the thread is not in the storage. */
  head: Head | undefined;
  /** The reader's name for the thread, or "" for none, until it is saved. */
  title: string | undefined;
  private readonly conversation: Conversation;
  private readonly storage: () => ThreadStorage;
  private readonly madeAt = Date.now();
  private messages: StoredMessages = new Map();
  /** The composer's text when it was last in step with the storage. */
  private composerText = "";
  private typedHere = false;
  /** Whether messages have come in that the branch on show does not yet reflect. */
  private behind = false;

  constructor(conversation: Conversation, storage: () => ThreadStorage) {
    this.conversation = conversation;
    this.storage = storage;
  }

  get unsaved(): boolean {
    const { thread } = this.conversation;
    const all = thread.all();
    return (
      this.title !== undefined ||
      this.typingUnsaved ||
      all.length !== this.messages.size ||
      all.some((message) => this.messages.get(message.id)?.message !== message)
    );
  }

  summary(): ThreadSummary {
    const { id, messages, composerText, last } = this.conversation.thread;
    const active = last?.run?.startedAt ?? last?.createdAt ?? 0;
    const updatedAt = Math.max(active, this.head?.updatedAt ?? 0) || this.madeAt;
    return compact({ id, title: this.name() || defaultTitle(messages, composerText), updatedAt, status: last?.status });
  }

  /** Gives false if the thread was in the storage and has been deleted from it. Throws `Unreadable`. */
  async pull(sinceRevision = this.head?.revision ?? 0): Promise<boolean> {
    const { thread } = this.conversation;
    const stored = await within(PATIENCE, () => this.storage().load({ threadId: thread.id, sinceRevision }));
    if (!stored) return this.head === undefined;
    const head = readHead(stored.head);
    need(head.id === thread.id, "it has another thread's id");
    if (head.revision === this.head?.revision) return true;
    let messages: StoredMessages;
    try {
      messages = readEntries(this.messages, head, stored.entries, sinceRevision === 0);
    } catch (thrown) {
      // The changes alone do not add up where a message was removed, or the thread was deleted and saved anew.
      if (sinceRevision > 0) return this.pull(0);
      throw thrown instanceof Unreadable ? thrown : new Unreadable("damaged", String(thrown));
    }
    mergeInto(this.conversation, this.messages, messages);
    this.takeComposer(stored.entries.composerText as string | null | undefined);
    this.head = head;
    this.messages = messages;
    this.behind = true;
    this.showLatest();
    return true;
  }

  /** Shows what other tabs have added to the branch in view, unless this one is in the middle of a turn. */
  showLatest(): void {
    const { thread, running, runningActions } = this.conversation;
    if (!this.behind || running || runningActions.length > 0) return;
    this.behind = false;
    thread.show(thread.get(thread.last?.id)?.id ?? this.head?.lastMessageId ?? thread.all().at(-1)?.id);
  }

  get typingUnsaved(): boolean {
    return this.conversation.thread.composerText !== this.composerText;
  }

  /** After a deletion: the next save writes everything. */
  reset(): void {
    this.title ??= this.name() || undefined;
    this.head = undefined;
    this.messages = new Map();
    this.composerText = "";
  }

  /** Saves what has changed. Gives false if someone else saved first, so that there is something to pull. */
  async push(claim: string | undefined): Promise<boolean> {
    const { thread, running } = this.conversation;
    const now = Date.now();
    for (const message of thread.all()) {
      if (draftExpiresAt(message) <= now && !(running && message === thread.last)) thread.put(withoutDrafts(message));
    }
    const { head: old, title } = this;
    const { composerText, last } = thread;
    if (!this.unsaved && claim === old?.claim && last?.id === old?.lastMessageId) return true;

    const baseRevision = old?.revision ?? 0;
    // By the clock, so that a thread saved anew after a deletion never repeats a revision.
    const revision = Math.max(baseRevision + 1, now);
    const all = thread.all();
    const { entries, next } = writeEntries(this.messages, all, revision);
    if (composerText !== this.composerText) entries.set("composerText", composerText);
    const due = all.reduce((first, message) => Math.min(first, draftExpiresAt(message)), Infinity);
    const { problem, ...summary } = this.summary();
    const head: Head = compact({
      version: VERSION,
      ...summary,
      revision,
      renamed: this.name() ? true : undefined,
      savedAt: now,
      messageCount: all.length,
      lastMessageId: last?.id,
      draftExpiresAt: due < Infinity ? due : undefined,
      claim,
    });
    const saved = await within(PATIENCE, () =>
      this.storage().save({ head, entries: Object.fromEntries(entries), baseRevision }),
    );
    if (typeof saved !== "boolean") throw new TypeError("A storage's save() must give true or false.");
    if (!saved) return false;
    this.head = head;
    this.messages = next;
    this.typedHere ||= composerText !== this.composerText;
    this.composerText = composerText;
    if (this.title === title) this.title = undefined;
    return true;
  }

  private name(): string {
    return this.title ?? (this.head?.renamed ? this.head.title : "");
  }

  /** Each tab keeps its own typing: stored text is taken when the thread is opened, and goes when it is sent. */
  private takeComposer(stored: string | null | undefined): void {
    const { thread } = this.conversation;
    const typed = thread.composerText;
    if (stored === "") {
      if (!this.typedHere && typed === this.composerText) thread.composerText = "";
      this.composerText = "";
    }
    if (this.head || !stored) return;
    thread.composerText = typed && typed !== stored ? `${stored}\n${typed}` : stored;
    this.composerText = stored;
  }
}
