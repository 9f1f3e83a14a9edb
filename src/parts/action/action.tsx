import { Check, CircleAlert, CircleDashed, Clock, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { isObject } from "../../core/json.js";
import type { ActionPart, Answer, PartFields } from "../../core/parts.js";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { Card, SendFailure } from "../request/card.js";
import { KeepFocus } from "../request/keep-focus.js";
import { Receipt } from "../request/receipt.js";
import { isExpired, useAnswer } from "../request/use-answer.js";
import { Values } from "../values/values.js";

export interface ActionProps {
  /** With an `answer`, the card is a receipt. */
  part: PartFields<ActionPart>;
  /** While the request is open: whether the reader is asked first, or the function is already running. */
  state: "ask" | "running";
  /** What the function does. */
  description?: string;
  /** Called once: `approve` to run the function, `reject` to dismiss the request. */
  onAnswer(answer: Answer): void | Promise<void>;
}

const OUTCOMES = {
  running: { icon: CircleDashed, label: "actionRunning" },
  ran: { icon: Check, label: "actionDone" },
  dismissed: { icon: X, label: "actionRejected" },
  failed: { icon: CircleAlert, label: "actionFailed" },
  skipped: { icon: Minus, label: "requestSkipped" },
  expired: { icon: Clock, label: "requestExpired" },
} as const;

function outcomeOf(answer: Answer): keyof typeof OUTCOMES {
  if (answer.decision === "approve") return "ran";
  if (answer.decision === "reject") return answer.reason ? "failed" : "dismissed";
  return isExpired(answer) ? "expired" : "skipped";
}

function Action({ part: request, state, description, onAnswer }: ActionProps): ReactNode {
  const { t, part } = useUi();
  const running = state === "running" && !request.answer;
  // What is already running is past expiring.
  const { answer, sending, failure, send } = useAnswer(running ? { id: request.id } : request, onAnswer);
  const outcome = running ? "running" : answer && outcomeOf(answer);
  const empty = request.input == null || (isObject(request.input) && Object.keys(request.input).length === 0);
  const input = empty ? undefined : request.input;
  const details = [
    { label: t("input"), value: input },
    { label: t("output"), value: answer?.output },
    { label: t("requestReason"), value: outcome === "failed" ? answer?.reason : undefined },
  ];
  return (
    <KeepFocus {...part("action", "ap-request", outcome ?? "open")}>
      {outcome ? (
        <Receipt
          icon={OUTCOMES[outcome].icon}
          outcome={t(OUTCOMES[outcome].label)}
          title={request.name}
          details={details}
        />
      ) : (
        <Card need={t("actionNeeded")} title={request.name} description={description} expiresAt={request.expiresAt}>
          {input !== undefined && (
            <div>
              <Values value={input} />
            </div>
          )}
          <SendFailure failure={failure} />
          <div className="ap-request-buttons">
            <Button variant="filled" aria-disabled={sending} onClick={() => send({ decision: "approve" })}>
              {t("actionApprove")}
            </Button>
            <Button aria-disabled={sending} onClick={() => send({ decision: "reject" })}>
              {t("actionReject")}
            </Button>
          </div>
        </Card>
      )}
    </KeepFocus>
  );
}

export function ActionView(props: ActionProps): ReactNode {
  return <Action key={props.part.id} {...props} />;
}
