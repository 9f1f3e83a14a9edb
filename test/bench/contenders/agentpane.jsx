import { AgentChat, createChatStore } from "agentpane";
import "agentpane/styles.css";
import { createRoot } from "react-dom/client";
import { queue } from "../page/queue.js";

export const prepare = (messages) =>
  messages.map(({ role, text, parts = [{ id: "text", kind: "text", text }] }, at) => ({
    id: `m${at}`,
    parentId: at > 0 ? `m${at - 1}` : null,
    role,
    meta: {},
    parts,
    ...(role === "assistant" && { status: "done" }),
  }));

export function mount(host, messages) {
  const events = queue();
  const store = createChatStore({ transport: { run: () => events }, messages, onError: reportError });
  const root = createRoot(host);
  root.render(<AgentChat store={store} />);
  return {
    send: events.push,
    ask: () => void store.send({ text: "Go on" }),
    append: (text) => events.push({ type: "text", text }),
    finish: () => events.push({ type: "end" }),
    unmount: () => root.unmount(),
  };
}
