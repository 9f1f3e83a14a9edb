import { Conversation, type Question } from "./conversation.js";
import { newId } from "./id.js";
import { compact, type Json } from "./json.js";
import type { Feedback, Message } from "./message.js";
import { onceAFrame } from "./notifier.js";
import { type ChatError, type ChatOptions, errorText, type Host } from "./options.js";
import { type Answer, isKind } from "./parts.js";
import { type Branches, Thread } from "./thread.js";
import type { Transport } from "./transport.js";

/** All that a view needs. What has not changed keeps its identity. */
export interface ChatState {
  readonly threadId: string;
  /** The branch on show. */
  readonly messages: readonly Message[];
  /** For each message that has been edited or regenerated, the ids of all its versions, oldest first. */
  readonly branches: Branches;
  /** Whether a run is in progress in this thread. */
  readonly running: boolean;
  /** The ids of the `action` parts whose function is running. */
  readonly runningActions: readonly string[];
  /** What the reader has typed and not sent. */
  readonly composerText: string;
}

export interface ChatStoreOptions extends ChatOptions {
  transport: Transport;
  /** The id of the first thread. Default: a new one. */
  threadId?: string;
  /** The messages that the first thread starts with. Default: none. */
  messages?: readonly Message[];
}

/** Holds the thread and drives its runs. Its promises resolve when the agent has finished or is waiting. */
export interface ChatStore {
  getState(): ChatState;
  /** The listener is called at most once a frame. Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void;
  /** Asks a question. A run in progress is stopped, and open requests are cancelled. */
  send(question: Question): Promise<void>;
  /** Ends the run at once, and keeps what has arrived. */
  stop(): void;
  /** Tries an answer again: the last one, by default. A cut run is resumed where the transport can. */
  retry(answer?: { id: string }): Promise<void>;
  /** Answers an open request. A second answer to the same request is ignored. */
  answer(answer: Answer): Promise<void>;
  /** Keeps the reader's unsent changes to an open approval. */
  keepEdits(change: { id: string; edits: Json }): void;
  /** Asks an earlier question again in other words, on a new branch. */
  edit(question: { id: string; text: string }): Promise<void>;
  /** Shows the branch that goes through a message. */
  showBranch(message: { id: string }): void;
  /** Records the reader's opinion of an answer, or with `null` takes it back. */
  feedback(opinion: { id: string; feedback: Feedback | null }): void;
  /** Fills the composer. */
  setComposer(composer: { text: string }): void;
  /** The options in force. */
  getOptions(): ChatOptions & { transport: Transport };
  /** Lays a view's options, read anew at each use, over the store's own. Returns the function that takes them off. */
  connect(options: () => ChatOptions): () => void;
  /** Closes open streams without cancelling their runs, which are then `disconnected`. The store stays usable. */
  disconnect(): void;
}

/** Makes a store. It does nothing until it is used, so it is safe to make on a server or in a render. */
export function createChatStore(own: ChatStoreOptions): ChatStore {
  if (typeof own?.transport?.run !== "function") {
    throw new TypeError('agentpane: a transport is needed, as in transport={http({ url: "/api/agent" })}.');
  }
  const listeners = new Set<() => void>();
  const layers = new Set<() => ChatOptions>();
  let state: ChatState | undefined;
  const notify = onceAFrame(() => {
    for (const listener of [...listeners]) host.attempt(listener);
  });

  const host: Host = {
    options: () => Object.assign({}, own, ...[...layers].map((layer) => compact(layer()))),
    changed() {
      state = undefined;
      if (listeners.size > 0) notify();
    },
    report(error: ChatError) {
      const { onError } = host.options();
      try {
        if (onError) onError(error);
        else if (error.source !== "run") console.warn(`agentpane: ${error.message}`, error.cause);
      } catch (thrown) {
        console.error(thrown);
      }
    },
    attempt(call) {
      (async () => call())().catch((cause) => host.report({ source: "host", message: errorText(cause), cause }));
    },
  };
  const conversation = new Conversation(new Thread(own.threadId ?? newId(), own.messages), host);
  const { thread } = conversation;

  return {
    getState() {
      state ??= {
        threadId: thread.id,
        messages: thread.messages,
        branches: thread.branches,
        running: thread.last?.status === "running" && conversation.running,
        runningActions: conversation.runningActions,
        composerText: thread.composerText,
      };
      return state;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    send: (question) => conversation.ask(question),
    stop: () => conversation.stop(),
    retry: (answer) => conversation.retry(thread.get(answer?.id)),
    answer: (answer) => conversation.answer(answer),
    keepEdits({ id, edits }) {
      const { last } = thread;
      const parts = last?.parts.map((part) =>
        isKind(part, "approval") && part.id === id && !part.answer ? { ...part, edits } : part,
      );
      if (last && parts) conversation.put({ ...last, parts });
    },
    async edit({ id, text }) {
      const question = thread.get(id);
      if (question?.role !== "user") return;
      await conversation.ask({ text, attachments: question.parts.filter((part) => isKind(part, "file")) }, question);
    },
    showBranch({ id }) {
      if (conversation.running || !thread.get(id)) return;
      thread.show(id);
      host.changed();
    },
    feedback({ id, feedback }) {
      const rated = thread.get(id);
      if (!rated) return;
      const message = compact({ ...rated, feedback: feedback ?? undefined });
      conversation.put(message);
      const { onFeedback, transport } = host.options();
      const history = conversation.history();
      const messages = history.slice(0, history.findIndex((each) => each.id === id) + 1);
      host.attempt(() => onFeedback?.({ threadId: thread.id, message, feedback }));
      host.attempt(() => transport.feedback?.({ threadId: thread.id, messages, feedback }));
    },
    setComposer({ text }) {
      thread.composerText = text;
      host.changed();
    },
    getOptions: host.options,
    connect(options) {
      layers.add(options);
      return () => layers.delete(options);
    },
    disconnect: () => conversation.stop("disconnected"),
  };
}
