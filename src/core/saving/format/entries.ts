import { newId } from "../../id.js";
import { compact, isObject, type Json, type JsonObject, toJson } from "../../json.js";
import { isKind, isRequest, isTraced } from "../../kinds.js";
import type { Message } from "../../message.js";
import type { Part } from "../../parts.js";
import type { Head } from "./head.js";
import { readMessage, readPart, writeMessage, writePart } from "./message.js";
import { need } from "./unreadable.js";

const MESSAGE = "message:";
/** The levels that an entry wraps around an event's data do not count against the limit on nesting. */
const WRAPPING = -10;

interface StoredMessage {
  readonly message: Message;
  readonly order: number;
  readonly revision: number;
  /** The keys of its parts that have an entry of their own. */
  readonly keys: ReadonlyMap<Part, string>;
}

/** What a storage holds of one thread, as far as this tab knows. By message id. */
export type StoredMessages = ReadonlyMap<string, StoredMessage>;

/** A part that may be large is written once, and not again with each token that follows it. */
function standsAlone(part: Part): boolean {
  return !isKind(part, "text", "suggestions", "notice") && !isRequest(part) && !isTraced(part);
}

/** The entries that bring a storage from `known` to `messages`, and what it holds once they are saved. */
export function writeEntries(
  known: StoredMessages,
  messages: readonly Message[],
  revision: number,
): { entries: Map<string, Json>; next: StoredMessages } {
  const entries = new Map<string, Json>();
  const next = new Map<string, StoredMessage>();
  let lastOrder = [...known.values()].reduce((most, { order }) => Math.max(most, order), 0);
  for (const message of messages) {
    const old = known.get(message.id);
    if (old?.message === message) {
      next.set(message.id, old);
      continue;
    }
    const keys = new Map<Part, string>();
    const pack = (part: Part): Json => {
      if (!standsAlone(part)) return writePart(toJson(part, WRAPPING));
      const written = keys.get(part) ?? old?.keys.get(part);
      const key = written ?? `part:${newId()}`;
      if (!written) entries.set(key, writePart(toJson(part, WRAPPING)));
      keys.set(part, key);
      return key;
    };
    const { statusText, parts, run, ...fields } = message;
    const before = run?.before && { ...run.before, parts: run.before.parts.map(pack) };
    const packed = compact({ ...fields, parts: parts.map(pack), run: run && compact({ ...run, before }) });
    const order = old?.order ?? ++lastOrder;
    entries.set(MESSAGE + message.id, { order, revision, message: writeMessage(toJson(packed, WRAPPING)) });
    next.set(message.id, { message, order, revision, keys });
  }
  for (const [id, old] of known) {
    const stored = next.get(id);
    if (stored === old) continue;
    if (!stored) entries.set(MESSAGE + id, null);
    for (const [part, key] of old.keys) if (!stored?.keys.has(part)) entries.set(key, null);
  }
  return { entries, next };
}

function readEntry(entry: Json, entries: JsonObject, old: StoredMessage | undefined): StoredMessage {
  need(isObject(entry), "an entry is not an object");
  const { order, revision } = entry;
  need(Number.isSafeInteger(order) && typeof revision === "number", "an entry has no place");
  if (old?.revision === revision) return old;
  const parts = new Map([...(old?.keys ?? [])].map(([part, key]) => [key, part]));
  const keys = new Map<Part, string>();
  const message = readMessage(toJson(entry.message, WRAPPING), (item) => {
    if (typeof item !== "string") return readPart(item);
    const part = parts.get(item) ?? readPart(toJson(entries[item], WRAPPING));
    parts.set(item, part);
    keys.set(part, item);
    return part;
  });
  return { message, order: Number(order), revision, keys };
}

/**
 * What a storage holds, after loading `entries`, oldest message first: either all of a thread's, or those that have changed.
 * A message that has not changed keeps its identity. Throws for a thread that is damaged.
 */
export function readEntries(known: StoredMessages, head: Head, entries: unknown, whole: boolean): StoredMessages {
  need(isObject(entries), "it has no entries");
  need(typeof (entries.composerText ?? "") === "string", "its unsent text is not text");
  const messages = new Map(whole ? [] : known);
  for (const [key, entry] of Object.entries(entries)) {
    if (!key.startsWith(MESSAGE)) continue;
    const id = key.slice(MESSAGE.length);
    const stored = entry === null ? undefined : readEntry(entry, entries, known.get(id));
    need(!stored || stored.message.id === id, "a message is under another's key");
    if (stored) messages.set(id, stored);
    else messages.delete(id);
  }
  need(messages.size === head.messageCount, `it has ${messages.size} of ${head.messageCount} messages`);
  need(head.lastMessageId === undefined || messages.has(head.lastMessageId), "its last message is missing");
  return new Map([...messages].sort(([, a], [, b]) => a.order - b.order));
}
