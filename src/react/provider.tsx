import { createContext, type ReactNode, useContext, useEffect, useInsertionEffect, useRef, useState } from "react";
import type { ChatOptions } from "../core/options.js";
import { type ChatStore, type ChatStoreOptions, createChatStore } from "../core/store.js";

export const StoreContext = createContext<ChatStore | undefined>(undefined);

/** Where a chat comes from: a `transport`, a `store`, or else the `ChatProvider` around it. */
export interface StoreProps extends ChatOptions, Pick<ChatStoreOptions, "messages"> {
  /** The thread to show. Changing it opens that one. Default: the last one stored, else a new one. */
  threadId?: string;
  /** A store of the host's own, which outlives the view. The other props then apply to it while the view is mounted. */
  store?: ChatStore;
}

/** The store that some props name. One that is made here closes its streams when the component goes away. */
export function useStoreFrom({ store: given, threadId, messages, ...options }: StoreProps): ChatStore {
  const outer = useContext(StoreContext);
  const borrowed = given ?? (options.transport ? undefined : outer);
  if (given && !given.connect)
    throw new TypeError("agentpane: store must be what createChatStore({ transport }) gives.");
  const make = (): ChatStore => {
    // These reach the store through `connect` alone, so that taking the prop away takes them away.
    const { context, actions, onSignal, onError, onFeedback, ...lasting } = options;
    return createChatStore({ ...lasting, threadId, messages } as ChatStoreOptions);
  };
  const [own, setOwn] = useState(() => (borrowed ? undefined : make()));
  const store = borrowed ?? own ?? make();
  if (!borrowed && !own) setOwn(store);

  const latest = useRef(options);
  useInsertionEffect(() => {
    latest.current = options;
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: connecting again is how the store learns of another user's storage
  useInsertionEffect(() => store.connect(() => latest.current), [store, options.storage?.name]);

  const opened = useRef(borrowed ? undefined : threadId);
  useEffect(() => {
    if (threadId !== undefined && threadId !== opened.current) void store.openThread({ id: threadId });
    opened.current = threadId;
  }, [store, threadId]);

  const closing = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => {
    clearTimeout(closing.current);
    // Put off, because StrictMode unmounts and mounts again at once.
    return () => {
      closing.current = setTimeout(() => own?.disconnect());
    };
  }, [own]);
  return store;
}

export interface ChatProviderProps extends StoreProps {
  /** What may use the store. */
  children?: ReactNode;
}

/** Gives a store to `useChatState`, `useChatStore` and any `AgentChat` inside. It draws nothing. */
export function ChatProvider({ children, ...props }: ChatProviderProps): ReactNode {
  return <StoreContext.Provider value={useStoreFrom(props)}>{children}</StoreContext.Provider>;
}
