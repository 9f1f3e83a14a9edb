import { Check, Clock, Minus, PencilLine, X } from "lucide-react";
import type { ReactNode } from "react";
import { isObject, type Json } from "../../core/json.js";
import type { Answer, ApprovalPart, PartFields } from "../../core/parts.js";
import type { Capabilities } from "../../core/transport.js";
import { useUi } from "../../ui/scope.js";
import { Card } from "../request/card.js";
import { KeepFocus } from "../request/keep-focus.js";
import { Receipt } from "../request/receipt.js";
import { type Answering, isExpired, useAnswer } from "../request/use-answer.js";
import { Values } from "../values/values.js";
import { Decision } from "./decision.js";
import { FormBody } from "./form-body.js";
import type { ApprovalOptions } from "./options.js";
import { same } from "./same.js";
import { type JsonProp, useJson } from "./use-json.js";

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

const OUTCOMES = {
  approved: { icon: Check, label: "approvalApproved" },
  edited: { icon: PencilLine, label: "approvalEdited" },
  answered: { icon: Check, label: "askApproved" },
  rejected: { icon: X, label: "approvalRejected" },
  declined: { icon: X, label: "askRejected" },
  skipped: { icon: Minus, label: "requestSkipped" },
  expired: { icon: Clock, label: "requestExpired" },
} as const;

type Outcome = keyof typeof OUTCOMES;

function outcomeOf(answer: Answer, proposed: Json | undefined, question: boolean): Outcome {
  if (answer.decision === "reject") return question ? "declined" : "rejected";
  if (answer.decision !== "approve") return isExpired(answer) ? "expired" : "skipped";
  if (question) return "answered";
  return answer.values === undefined || same(answer.values, proposed ?? {}) ? "approved" : "edited";
}

const orNothing = (value: Json | undefined): Json | undefined => (same(value, {}) ? undefined : value);

interface OpenProps extends ApprovalProps {
  proposed: JsonProp;
  question: boolean;
  answering: Answering;
}

function OpenApproval({ part: request, proposed, question, answering, capabilities, ...props }: OpenProps): ReactNode {
  const { t, part } = useUi();
  const schema = useJson(request.schema);
  const readOnly = request.editable === false || capabilities?.edits === false;
  const shared = { answering, question, takesReason: capabilities?.reasons !== false };
  const values = orNothing(proposed.value);
  const needsForm = request.schema != null || (values !== undefined && !readOnly);
  const approve = (): void => answering.send({ decision: "approve", values: proposed.value ?? {} });
  const schemaTitle = isObject(schema.value) && typeof schema.value.title === "string" ? schema.value.title : undefined;
  return (
    <Card
      need={t(question ? "askNeeded" : "approvalNeeded")}
      title={request.title ?? request.tool ?? schemaTitle}
      code={request.tool}
      description={request.description}
      expiresAt={request.expiresAt}
    >
      {needsForm && !proposed.unreadable ? (
        <FormBody
          {...shared}
          schema={schema}
          proposed={proposed.value}
          edits={request.edits}
          readOnly={readOnly}
          description={request.description}
          validator={props.validator}
          onEdit={(edits) => props.onEdit?.({ id: request.id ?? "", edits })}
        />
      ) : (
        <>
          {proposed.unreadable && <p {...part("error", "ap-problem")}>{t("formTooDeep")}</p>}
          {values !== undefined && (
            <>
              <div>
                <Values value={values} />
              </div>
              <p className="ap-meta">{t("formReadOnly")}</p>
            </>
          )}
          <Decision {...shared} problems={0} onApprove={proposed.unreadable ? undefined : approve} />
        </>
      )}
    </Card>
  );
}

function Approval(props: ApprovalProps): ReactNode {
  const { t, part } = useUi();
  const { tool, title, schema, values } = props.part;
  const answering = useAnswer(props.part, props.onAnswer);
  const proposed = useJson(values);
  const question = !tool && schema != null;
  const { answer } = answering;
  const outcome = answer && outcomeOf(answer, proposed.value, question);
  const approved = outcome === "approved" ? proposed.value : outcome === "edited" ? answer?.values : undefined;
  return (
    <KeepFocus {...part("approval", "ap-request", outcome ?? "open")}>
      {outcome ? (
        <Receipt
          icon={OUTCOMES[outcome].icon}
          outcome={t(OUTCOMES[outcome].label)}
          title={title ?? tool}
          details={[
            {
              label: t("approvalProposedValues"),
              value: outcome === "approved" ? undefined : orNothing(proposed.value),
            },
            { label: t("approvalApprovedValues"), value: outcome === "edited" ? approved : orNothing(approved) },
            { label: t("askApprovedValues"), value: outcome === "answered" ? answer?.values : undefined },
            { label: t("requestReason"), value: (outcome !== "expired" && answer?.reason) || undefined },
          ]}
        />
      ) : (
        <OpenApproval {...props} proposed={proposed} question={question} answering={answering} />
      )}
    </KeepFocus>
  );
}

export function ApprovalView(props: ApprovalProps): ReactNode {
  return <Approval key={props.part.id} {...props} />;
}
