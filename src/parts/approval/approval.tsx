import type { ReactNode } from "react";
import type { Json } from "../../core/json.js";
import type { Answer, ApprovalPart, PartFields } from "../../core/parts.js";
import type { Capabilities } from "../../core/transport.js";
import type { ApprovalOptions } from "./options.js";

export interface ApprovalProps extends ApprovalOptions {
  /** With an `answer`, the card is a receipt. */
  part: PartFields<ApprovalPart>;
  /** Called once, with the reader's decision. If it rejects, the card stays open with its edits. */
  onAnswer(answer: Answer): void | Promise<void>;
  /** Called as the reader changes values, with what to keep as the part's `edits`. */
  onEdit?(change: { id: string; edits: Json }): void;
  /** What the backend can take. Default: both. */
  capabilities?: Pick<Capabilities, "edits" | "reasons">;
}

export function ApprovalView(_props: ApprovalProps): ReactNode {
  return null;
}
