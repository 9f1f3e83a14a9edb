import { valueText } from "../../core/json.js";
import type { Answer, RequestPart } from "../../core/parts.js";
import { same } from "../../parts/approval/same.js";
import { isExpired } from "../../parts/request/use-answer.js";
import type { LabelName } from "../../theme/labels.js";
import type { Translate } from "../../theme/translate.js";
import { type Block, bold, fenced, literal } from "./markdown-text.js";

const OUTCOMES = {
  approval: { open: "approvalNeeded", approve: "approvalApproved", reject: "approvalRejected" },
  ask: { open: "askNeeded", approve: "askApproved", reject: "askRejected" },
  "sign-in": { open: "signInNeeded", approve: "signInApproved", reject: "signInRejected" },
  action: { open: "actionNeeded", approve: "actionDone", reject: "actionRejected" },
} as const;

/** The words that the request's own card or receipt has. */
function outcomeOf(part: RequestPart, answer: Answer | undefined): LabelName {
  const sort = part.kind === "approval" && !part.tool && part.schema != null ? "ask" : part.kind;
  if (!answer) return OUTCOMES[sort].open;
  const { decision, reason, values } = answer;
  if (decision === "cancel") return isExpired(answer) ? "requestExpired" : "requestSkipped";
  if (sort === "action" && decision === "reject" && reason) return "actionFailed";
  const edited = part.kind === "approval" && values !== undefined && !same(values, part.values ?? {});
  return sort === "approval" && edited ? "approvalEdited" : OUTCOMES[sort][decision];
}

/** A request, what came of it, and its values. */
export function requestBlocks(part: RequestPart, t: Translate): Block[] {
  const { answer } = part;
  const reason = answer && !isExpired(answer) && answer.reason;
  const line = (name: string | undefined): string =>
    [bold(name), t(outcomeOf(part, answer)), reason && literal(reason)].filter(Boolean).join(" · ");
  if (part.kind === "sign-in") return [line(part.title ?? part.connection)];
  const [name, values] =
    part.kind === "action" ? [part.name, part.input] : [part.title ?? part.tool, answer?.values ?? part.values];
  return [line(name), values != null && fenced(valueText(values, 2), "json")];
}
