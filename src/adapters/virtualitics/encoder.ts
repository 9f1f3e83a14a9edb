import type { JsonObject } from "../../core/json.js";
import type { RunRequest } from "../../core/transport.js";
import type { VirtualiticsRequest } from "./options.js";

export function encodeRun({ threadId, messages, context }: RunRequest, extra: JsonObject): VirtualiticsRequest {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const history = messages
    .slice(0, Math.max(at, 0))
    .map(({ role, text, meta }) => ({ role, content: text, metadata: meta }));
  return {
    ...extra,
    prompt: messages[at]?.text ?? "",
    chat_id: threadId,
    chat_index: history.filter(({ role }) => role === "user").length,
    history,
    context,
  };
}
