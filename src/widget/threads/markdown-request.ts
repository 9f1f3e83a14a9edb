import { valueText } from "../../core/json.js";
import type { Answer, RequestPart } from "../../core/parts.js";
import { same } from "../../parts/approval/same.js";
import { outcomeOf, UNDECIDED } from "../../parts/request/outcome.js";
import type { LabelName } from "../../theme/labels.js";
import type { Translate } from "../../theme/translate.js";
import { type Block, bold, fenced, literal } from "./markdown-text.js";

const RECEIPTS = {
  approval: { open: "approvalNeeded", approved: "approvalApproved", rejected: "approvalRejected" },
  ask: { open: "askNeeded", approved: "askApproved", rejected: "askRejected" },
  "sign-in": { open: "signInNeeded", approved: "signInApproved", rejected: "signInRejected" },
  action: { open: "actionNeeded", approved: "actionDone", rejected: "actionRejected" },
} as const;

/** The words that the request's own card or receipt has. */
function receiptOf(part: RequestPart, answer: Answer | undefined): LabelName {
  const sort = part.kind === "approval" && !part.tool && part.schema != null ? "ask" : part.kind;
  if (!answer) return RECEIPTS[sort].open;
  const { reason, values } = answer;
  const outcome = outcomeOf(answer);
  if (outcome === "skipped" || outcome === "expired") return UNDECIDED[outcome];
  if (sort === "action" && outcome === "rejected" && reason) return "actionFailed";
  const edited = part.kind === "approval" && values !== undefined && !same(values, part.values ?? {});
  return sort === "approval" && edited ? "approvalEdited" : RECEIPTS[sort][outcome];
}

/** A request, what came of it, and its values. */
export function requestBlocks(part: RequestPart, t: Translate): Block[] {
  const { answer } = part;
  const reason = answer && outcomeOf(answer) !== "expired" && answer.reason;
  const line = (name: string | undefined): string =>
    [bold(name), t(receiptOf(part, answer)), reason && literal(reason)].filter(Boolean).join(" · ");
  if (part.kind === "sign-in") return [line(part.title ?? part.connection)];
  const [name, values] =
    part.kind === "action" ? [part.name, part.input] : [part.title ?? part.tool, answer?.values ?? part.values];
  return [line(name), values != null && fenced(valueText(values, 2), "json")];
}
