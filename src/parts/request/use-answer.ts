import { useEffect, useRef, useState } from "react";
import { compact } from "../../core/json.js";
import type { Answer } from "../../core/parts.js";
import { warn } from "../../ui/mistakes.js";
import { useStableCallback } from "../../ui/stable.js";
import type { Failure } from "./failure.js";
import { EXPIRED } from "./outcome.js";

export interface Answering {
  /** Absent while the request is open. */
  readonly answer: Answer | undefined;
  readonly sending: boolean;
  /** What the last send threw. */
  readonly failure: Failure | undefined;
  send(fields: Omit<Answer, "id">): void;
}

interface Request {
  readonly id?: string;
  readonly expiresAt?: number;
  readonly answer?: Answer;
}

/** Gives one answer to a request, or another if that one could not be sent. Once its time is up, it answers itself. */
export function useAnswer(request: Request, onAnswer: (answer: Answer) => void | Promise<void>): Answering {
  if (!onAnswer && !request.answer) warn("an open request has nowhere to send its answer. Give it an onAnswer prop.");
  const [sent, setSent] = useState<Answer>();
  const [sending, setSending] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  // A ref, because the second click of a pair can come before the next render.
  const taken = useRef(false);
  const deadline = new Date(request.expiresAt ?? Number.NaN).getTime();

  const send = useStableCallback((fields: Omit<Answer, "id">): void => {
    if (taken.current || request.answer) return;
    taken.current = true;
    const answer = compact({ id: request.id ?? "", ...(Date.now() >= deadline ? EXPIRED : fields) });
    setSending(true);
    setFailure(undefined);
    new Promise<void>((resolve) => resolve(onAnswer(answer))).then(
      () => {
        setSent(answer);
        setSending(false);
      },
      (error: unknown) => {
        taken.current = false;
        setFailure({ error });
        setSending(false);
      },
    );
  });

  const recorded = Boolean(request.answer);
  useEffect(() => {
    // A host that takes its record of the answer away has opened the request again.
    if (recorded) {
      return () => {
        taken.current = false;
        setSent(undefined);
      };
    }
    if (Number.isNaN(deadline)) return;
    // The clock is read each second: one long timer would stand still while the computer sleeps.
    const check = (): void => {
      if (Date.now() < deadline || taken.current) return;
      clearInterval(timer);
      send(EXPIRED);
    };
    const timer = setInterval(check, 1000);
    check();
    return () => clearInterval(timer);
  }, [recorded, deadline, send]);

  return { answer: request.answer ?? sent, sending, failure, send };
}
