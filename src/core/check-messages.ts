import { checkFields, each, list, object, oneOf, type Report, text, time } from "./check-fields.js";
import type { Message } from "./message.js";

const CHECKS = {
  ...each(text, "id parentId"),
  role: oneOf("user", "assistant"),
  status: oneOf("running", "done", "waiting", "stopped", "failed", "disconnected"),
  createdAt: time,
  meta: object,
  parts: list,
};

/** Messages from a host or its server, in the model's form. One with no `parentId` follows the one before it. */
export function checkMessages(given: readonly Message[], report: Report): Message[] {
  const messages: Message[] = [];
  for (const [index, message] of given.entries()) {
    const fields = checkFields(Object(message), CHECKS) as Partial<Message>;
    const { id = `message#${index}`, meta = {}, role, status, run } = fields;
    if (!role || !fields.parts) {
      report(`Message ${index} is left out: it needs a "role" and "parts".`);
      continue;
    }
    const parentId = (message.parentId !== null && messages.at(-1)?.id) || null;
    const parts = fields.parts.map((part, at) => (part?.id ? part : { ...part, id: `part#${at}` }));
    // Nothing here is writing an unfinished answer, so it is one to resume, under its own id.
    const cut = !run && (status === "running" || status === "disconnected");
    const resumable = { status: "disconnected", run: { id, startedAt: 0, before: { parts: [], meta } } } as const;
    messages.push({ parentId, ...fields, id, meta, role, parts, ...(cut && resumable) });
  }
  return messages;
}
