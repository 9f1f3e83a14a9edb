import { isObject } from "../../json.js";
import type { MessageStatus } from "../../message.js";
import { need, Unreadable } from "./unreadable.js";

/** The version of the stored format that this code reads and writes. */
export const VERSION = 1;

export const STATUSES: readonly MessageStatus[] = ["running", "waiting", "done", "stopped", "failed", "disconnected"];

/** The furthest that a `Date` reaches. */
const MAX_TIME = 8.64e15;

/** All that is known of a thread without loading its messages. */
export type Head = {
  readonly version: number;
  readonly id: string;
  readonly revision: number;
  readonly title: string;
  /** Whether the reader chose the title. */
  readonly renamed?: boolean;
  readonly updatedAt: number;
  /** Taken as the end of a run whose tab went without a word. */
  readonly savedAt: number;
  /** Shows when a message has gone missing, or has been removed. */
  readonly messageCount: number;
  /** The last message of the branch on show, and its status. */
  readonly lastMessageId?: string;
  readonly status?: MessageStatus;
  /** When the oldest draft is due to be dropped. */
  readonly draftExpiresAt?: number;
  /** Set while a tab is answering a request, and changed every so often while that lasts. */
  readonly claim?: string;
};

export function isTime(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_TIME;
}

/** Throws `Unreadable`. */
export function readHead(value: unknown): Head {
  need(isObject(value), "it has no head");
  const head = Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  const { version, revision } = head;
  if (typeof version === "number" && version > VERSION) throw new Unreadable("newer", `format ${version}`);
  const sound: Record<keyof Head, boolean> = {
    version: version === VERSION,
    id: typeof head.id === "string",
    // The next revision must be a safe integer too.
    revision: Number.isInteger(revision) && isTime(revision) && revision > 0,
    title: typeof head.title === "string",
    renamed: typeof (head.renamed ?? false) === "boolean",
    updatedAt: isTime(head.updatedAt),
    savedAt: isTime(head.savedAt),
    messageCount: Number.isSafeInteger(head.messageCount),
    lastMessageId: typeof (head.lastMessageId ?? "") === "string",
    status: STATUSES.includes((head.status ?? "done") as MessageStatus),
    draftExpiresAt: isTime(head.draftExpiresAt ?? 0),
    claim: typeof (head.claim ?? "") === "string",
  };
  for (const [field, valid] of Object.entries(sound)) need(valid, `its "${field}" is not valid`);
  return head as Head;
}
