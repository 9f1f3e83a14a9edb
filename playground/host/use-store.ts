import { type ChatStore, createChatStore, type Transport } from "agentpane";
import { useEffect, useState } from "react";
import type { Settings } from "./settings.js";

/** The chat's store. It outlives a change of layout, and is replaced for a backend that could not continue its thread. */
export function useStore(settings: Settings, transport: Transport): { store: ChatStore; restart(): void } {
  const name = `playground ${settings.backend || settings.protocol}`;
  const key = `${name} ${settings.storage}`;
  const make = (): { key: string; store: ChatStore } => ({ key, store: createChatStore({ transport }) });
  const [chat, setChat] = useState(make);
  const restart = (): void => setChat(make());
  if (chat.key !== key) restart();

  const { store } = chat;
  useEffect(() => {
    // The global is for trying the store from the browser's console.
    const page = window as { chatStore?: ChatStore };
    if (page.chatStore !== store) page.chatStore?.disconnect();
    page.chatStore = store;
  }, [store]);
  return { store, restart };
}
