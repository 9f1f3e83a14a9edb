import { text } from "./check-fields.js";
import { checkMessages } from "./check-messages.js";
import { Conversation } from "./conversation.js";
import { errorText } from "./error-text.js";
import type { Host } from "./host.js";
import { newId } from "./id.js";
import type { Message } from "./message.js";
import type { Saver } from "./saving/saver.js";
import type { StorageProblem, ThreadSummary } from "./storage.js";
import { Thread } from "./thread.js";
import { within } from "./within.js";

const HISTORY_PATIENCE = 30_000;

/** A store's threads: those in memory, the one in view, and what waits while one is loading. */
export class OpenThreads {
  readonly host: Host;
  readonly conversations = new Map<string, Conversation>();
  current: Conversation;
  summaries: readonly ThreadSummary[] = [];
  problem: StorageProblem | undefined;
  /** Only where there is a storage, and in a chunk of its own. */
  saver: Saver | undefined;
  /** Whether anyone is subscribed. */
  watched = false;
  /** Whether the store was disconnected, and has not been used since. */
  disconnected = false;
  /** Whether the first thread stays in view, rather than giving way to the last one stored. */
  private pinned: boolean;
  private started: { name: string | undefined } | undefined;
  private loads = 0;
  private queue: Promise<void> = Promise.resolve();

  constructor(host: Host, threadId?: string, messages?: readonly Message[]) {
    this.host = host;
    // A host with no types may give a number or `null`, and a thread stored under either would be damaged.
    const id = text(threadId ?? null) as string | undefined;
    this.pinned = id !== undefined;
    this.current = this.conversation(id, this.checked(messages));
  }

  get loading(): boolean {
    return this.loads > 0 || (!this.started && this.hasToLoad());
  }

  /** The conversation in memory with this id, or else a new one. */
  conversation(id = newId(), messages?: readonly Message[]): Conversation {
    const conversation: Conversation =
      this.conversations.get(id) ??
      new Conversation(new Thread(id, messages), {
        ...this.host,
        changed: () => {
          this.saver?.changed(conversation);
          this.host.changed();
        },
        saved: () => this.saver?.syncOf(conversation)?.saved(),
      });
    this.conversations.set(id, conversation);
    return conversation;
  }

  show(id?: string): void {
    this.current = this.conversation(id);
    this.saver?.unloadIdle();
    this.host.changed();
  }

  drop(id: string): void {
    this.conversations.delete(id);
    if (this.current.thread.id === id) this.show();
  }

  disconnect(): void {
    for (const conversation of this.conversations.values()) conversation.stop("disconnected");
    this.disconnected = true;
    this.saver?.disconnect();
  }

  /** Begins loading at the first use, and again whenever the storage is another one. */
  start(): void {
    const { storage } = this.host.options();
    const { started } = this;
    this.disconnected = false;
    // A storage that came with a view stays when the view goes, as the threads do.
    if (started && (!storage || started.name === storage.name)) {
      this.saver?.reconnect();
      return;
    }
    const now = { name: storage?.name };
    this.started = now;
    if (started?.name !== undefined) this.leaveStorage();
    if (started) this.pinned ||= this.current.thread.last !== undefined;
    if (!this.hasToLoad()) return;
    void this.load(async () => {
      if (storage) {
        const { Saver } = await import("./saving/saver.js");
        if (this.started !== now) return;
        this.saver = new Saver(this, storage);
        await this.saver.begin(this.pinned);
      }
    });
    if (!started) void this.load(() => this.askForHistory(), "host");
  }

  /** Does something now or, while a thread is loading, in its turn afterwards. */
  async whenLoaded<T>(task: () => T | Promise<T>): Promise<T> {
    this.start();
    return this.loads > 0 ? this.queue.then(task) : task();
  }

  load(task: () => Promise<void> | void, source: "storage" | "host" = "storage"): Promise<void> {
    this.loads++;
    this.host.changed();
    this.queue = this.queue
      .then(task)
      .catch((cause) => {
        if (source === "storage") this.problem = "unavailable";
        this.host.report({ source, message: errorText(cause), cause });
      })
      .then(() => {
        this.loads--;
        this.host.changed();
      });
    return this.queue;
  }

  /** Takes a turn in the thread in view, once no other tab can be answering its requests. */
  turn(act: (conversation: Conversation) => Promise<void>): Promise<void> {
    this.start();
    const { current } = this;
    return this.saver?.syncOf(current)?.exclusively(() => act(current)) ?? act(current);
  }

  /** Nothing of one user's threads may stay in view, or be written, under another's storage. */
  private leaveStorage(): void {
    this.disconnect();
    this.disconnected = this.pinned = false;
    this.saver?.close();
    this.conversations.clear();
    this.saver = this.problem = undefined;
    this.summaries = [];
    this.show();
  }

  private async askForHistory(): Promise<void> {
    const { current } = this;
    const { thread } = current;
    const { transport } = this.host.options();
    if (thread.last || !transport.history) return;
    const messages = this.checked(
      await within(HISTORY_PATIENCE, (signal) => transport.history?.({ threadId: thread.id }, { signal })),
    );
    for (const message of messages) thread.put(message);
    thread.show(messages.at(-1)?.id);
    if (!this.disconnected) void current.resume();
  }

  private checked(messages: readonly Message[] | undefined): Message[] {
    return checkMessages(messages ?? [], (message) => this.host.report({ source: "host", message }));
  }

  private hasToLoad(): boolean {
    const { storage, transport } = this.host.options();
    return Boolean(storage || (transport.history && !this.current.thread.last));
  }
}
