import { messageText } from "agentpane/core";
import { expect, onTestFinished } from "vitest";
import { chat, manual } from "../support/events.js";
import { memoryStorage } from "./memory.js";

/** A store as one page would hold it, once its thread has loaded. */
export async function openTab(storage, extra, options) {
  const { runs, transport } = manual(extra);
  const made = chat(transport, { storage, ...options });
  const { store } = made;
  const unsubscribe = store.subscribe(() => {});
  onTestFinished(() => {
    unsubscribe();
    store.disconnect();
  });
  await expect.poll(() => store.getState().loading, { interval: 5 }).toBe(false);
  const run = async (index) => {
    await expect.poll(() => runs.length, { interval: 5 }).toBeGreaterThan(index);
    return runs[index];
  };
  return {
    ...made,
    runs,
    run,
    texts: () => store.getState().messages.map(messageText),
    /** Sends a question, and has the agent say some events. */
    async ask(text, ...events) {
      const index = runs.length;
      void store.send({ text });
      await (await run(index)).emit(...events);
      return runs[index];
    },
  };
}

/** Waits until some text is in a thread's stored copy. */
export async function isStored(storage, threadId, text) {
  const read = async () => JSON.stringify((await storage.load({ threadId, sinceRevision: 0 })) ?? null);
  await expect.poll(read, { interval: 5 }).toContain(text);
}

export const idOf = ({ store }) => store.getState().threadId;

export const titles = ({ store }) => store.getState().threads.map(({ title }) => title);

/** What a new page finds once `mark` is stored: the old page has gone without a word. */
export async function reload(storage, tab, mark, ...settings) {
  await isStored(storage, idOf(tab), mark);
  const kept = memoryStorage({ threads: [...storage.stored.values()] });
  return { kept, ...(await openTab(kept, ...settings)) };
}
