import type { RunRequest } from "../../core/transport.js";
import type { VirtualiticsRequest } from "./options.js";

export function encodeRequest({ threadId, messages, context }: RunRequest): VirtualiticsRequest {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const history = messages
    .slice(0, Math.max(at, 0))
    .map(({ role, text, meta }) => ({ role, content: text, metadata: meta }));
  return {
    prompt: messages[at]?.text ?? "",
    chat_id: threadId,
    chat_index: history.filter(({ role }) => role === "user").length,
    history,
    context,
  };
}
