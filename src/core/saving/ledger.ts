import { newId } from "../id.js";
import { compact, isObject, type Json, type JsonObject, toJson } from "../json.js";
import type { Message } from "../message.js";
import { isKind, isRequest, isTraced, type Part } from "../parts.js";
import { type Head, need } from "./head.js";
import { readMessage, readPart } from "./read-message.js";

const MESSAGE = "message:";
/** The levels that an entry wraps around an event's data do not count against the limit on nesting. */
const WRAPPING = -10;

interface Row {
  readonly message: Message;
  readonly order: number;
  readonly revision: number;
  /** The keys of its parts that have an entry of their own. */
  readonly keys: ReadonlyMap<Part, string>;
}

/** What a storage holds of one thread, as far as this tab knows. By message id. */
export type Ledger = ReadonlyMap<string, Row>;

/** A part that may be large is written once, and not again with each token that follows it. */
function standsAlone(part: Part): boolean {
  return !isKind(part, "text", "suggestions", "notice") && !isRequest(part) && !isTraced(part);
}

/** The entries that bring a storage from `ledger` to `messages`, and the ledger once they are saved. */
export function writeEntries(
  ledger: Ledger,
  messages: readonly Message[],
  revision: number,
): { entries: Map<string, Json>; next: Ledger } {
  const entries = new Map<string, Json>();
  const next = new Map<string, Row>();
  let lastOrder = [...ledger.values()].reduce((most, { order }) => Math.max(most, order), 0);
  for (const message of messages) {
    const old = ledger.get(message.id);
    if (old?.message === message) {
      next.set(message.id, old);
      continue;
    }
    const keys = new Map<Part, string>();
    const pack = (part: Part): Part | string => {
      if (!standsAlone(part)) return part;
      const known = keys.get(part) ?? old?.keys.get(part);
      const key = known ?? `part:${newId()}`;
      if (!known) entries.set(key, toJson(part, WRAPPING));
      keys.set(part, key);
      return key;
    };
    const { statusText, parts, run, ...fields } = message;
    const before = run?.before && { ...run.before, parts: run.before.parts.map(pack) };
    const packed = compact({ ...fields, parts: parts.map(pack), run: run && compact({ ...run, before }) });
    const order = old?.order ?? ++lastOrder;
    entries.set(MESSAGE + message.id, toJson({ order, revision, message: packed }, WRAPPING));
    next.set(message.id, { message, order, revision, keys });
  }
  for (const [id, old] of ledger) {
    const row = next.get(id);
    if (row === old) continue;
    if (!row) entries.set(MESSAGE + id, null);
    for (const [part, key] of old.keys) if (!row?.keys.has(part)) entries.set(key, null);
  }
  return { entries, next };
}

function readRow(entry: Json, entries: JsonObject, old: Row | undefined): Row {
  need(isObject(entry), "an entry is not an object");
  const { order, revision } = entry;
  need(Number.isFinite(order) && typeof revision === "number", "an entry has no place");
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
 * The ledger after loading `entries`, oldest message first: either all of a thread's, or those that have changed.
 * A message that has not changed keeps its identity. Throws for a thread that is damaged.
 */
export function readEntries(ledger: Ledger, head: Head, entries: unknown, whole: boolean): Ledger {
  need(isObject(entries), "it has no entries");
  need(typeof (entries.composer ?? "") === "string", "its unsent text is not text");
  const rows = new Map(whole ? [] : ledger);
  for (const [key, entry] of Object.entries(entries)) {
    if (!key.startsWith(MESSAGE)) continue;
    const id = key.slice(MESSAGE.length);
    const row = entry === null ? undefined : readRow(entry, entries, ledger.get(id));
    need(!row || row.message.id === id, "a message is under another's key");
    if (row) rows.set(id, row);
    else rows.delete(id);
  }
  need(rows.size === head.count, `it has ${rows.size} of ${head.count} messages`);
  need(head.leaf === undefined || rows.has(head.leaf), "its last message is missing");
  return new Map([...rows].sort(([, a], [, b]) => a.order - b.order));
}
