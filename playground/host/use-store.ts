import { type ChatStore, createChatStore, type Transport } from "agentpane";
import { browserStorage } from "agentpane/storage";
import { useEffect, useState } from "react";
import type { Settings } from "./settings.js";

/** The chat's store. It outlives a change of layout. Each backend has its own, as none could continue another's thread. */
export function useStore({ backend, protocol, storage }: Settings, transport: Transport): ChatStore {
  const name = `playground ${backend || protocol}`;
  const key = `${name} ${storage}`;
  const make = (): { key: string; store: ChatStore } => ({
    key,
    store: createChatStore({ transport, storage: storage === "1" ? browserStorage({ name }) : undefined }),
  });
  const [chat, setChat] = useState(make);
  if (chat.key !== key) setChat(make());

  const { store } = chat;
  useEffect(() => {
    // The global is for trying the store from the browser's console.
    const page = window as { chatStore?: ChatStore };
    if (page.chatStore !== store) page.chatStore?.disconnect();
    page.chatStore = store;
  }, [store]);
  return store;
}
