import type { ChatError, ChatOptions } from "./options.js";
import type { Transport } from "./transport.js";

/** What a thread's conversation needs of its store. */
export interface Host {
  /** The latest options. */
  options(): ChatOptions & { transport: Transport };
  /** Something in a thread has changed. */
  changed(): void;
  /** Resolves once the thread is in its storage, if it has one, or could not be put there. */
  saved?(): Promise<void> | undefined;
  report(error: ChatError): void;
  /** Calls a function that is not ours, and reports what it throws. */
  attempt(call: () => unknown): void;
}
