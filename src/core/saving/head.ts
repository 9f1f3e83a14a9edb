import { isObject } from "../json.js";
import type { Message, MessageStatus } from "../message.js";
import { isKind } from "../parts.js";
import { messageText } from "../selectors.js";
import type { ThreadSummary } from "../storage.js";

/** The version of the stored format that this code reads and writes. */
export const VERSION = 1;

export const STATUSES: readonly MessageStatus[] = ["running", "waiting", "done", "stopped", "failed", "disconnected"];

const TITLE_LENGTH = 80;
/** The furthest that a `Date` reaches. */
const MAX_TIME = 8.64e15;

export type Head = {
  readonly version: number;
  readonly id: string;
  readonly revision: number;
  readonly title: string;
  /** Whether the reader chose the title. */
  readonly renamed?: boolean;
  readonly updatedAt: number;
  readonly savedAt: number;
  /** How many messages there are, which shows when one has gone missing. */
  readonly count: number;
  /** The last message of the branch on show, and its status. */
  readonly leaf?: string;
  readonly status?: MessageStatus;
  /** When the oldest draft is due to be dropped. */
  readonly draftUntil?: number;
  /** Set while a tab is answering a request, and changed every so often while that lasts. */
  readonly claim?: string;
};

/** Thrown for a thread that must be left as it is. */
export class Unreadable extends Error {
  readonly problem: NonNullable<ThreadSummary["problem"]>;

  constructor(problem: Unreadable["problem"], detail: string) {
    super(`${problem === "newer" ? "it was saved by a newer version" : "it is damaged"} (${detail})`);
    this.problem = problem;
  }
}

export function need(sound: unknown, detail: string): asserts sound {
  if (!sound) throw new Unreadable("damaged", detail);
}

export function isTime(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_TIME;
}

export function readHead(value: unknown): Head {
  need(isObject(value), "it has no head");
  const head = Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  const { version, revision } = head;
  if (typeof version === "number" && version > VERSION) throw new Unreadable("newer", `format ${version}`);
  const sound = {
    version: version === VERSION,
    id: typeof head.id === "string",
    revision: Number.isSafeInteger(revision) && Number(revision) > 0,
    title: typeof head.title === "string",
    updatedAt: isTime(head.updatedAt),
    savedAt: isTime(head.savedAt),
    count: Number.isSafeInteger(head.count),
    status: STATUSES.includes((head.status ?? "done") as MessageStatus),
    claim: typeof (head.claim ?? "") === "string",
  };
  for (const [field, valid] of Object.entries(sound)) need(valid, `its "${field}" is not valid`);
  return head as Head;
}

/** What a thread is called until the reader names it. */
export function firstWords(messages: readonly Message[], composerText: string): string {
  const question = messages.find(({ role }) => role === "user");
  const file = question?.parts.find((part) => isKind(part, "file"));
  const words = question ? messageText(question).trim() || (file?.name ?? "") : composerText;
  const letters = [...words.slice(0, 1000).replace(/\s+/g, " ").trim()];
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH - 1).join("")}…` : letters.join("");
}
