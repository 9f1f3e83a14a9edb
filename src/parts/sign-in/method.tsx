import type { ReactNode } from "react";
import type { PartFields, SignInPart } from "../../core/parts.js";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { errorText } from "../request/card.js";
import type { SignInOptions } from "./options.js";
import type { Attempt } from "./use-attempt.js";

/** What each way of signing in is given. */
export interface MethodProps extends Pick<SignInOptions, "onSignIn"> {
  request: PartFields<SignInPart>;
  /** Cancel, and going on without. */
  exits: ReactNode;
  onSignedIn(): void;
  onStartOver(): void;
}

export function Failure({ failure }: Pick<Attempt, "failure">): ReactNode {
  const { t, part } = useUi();
  if (!failure) return null;
  return (
    <p role="alert" {...part("error", "ap-problem")}>
      {errorText(failure.error) ?? t("signInFailed")}
    </p>
  );
}

/** A sign-in that cannot go on as it is: why, and the one thing to do about it. */
export function Halt({
  children,
  command,
  onCommand,
  exits,
}: Pick<MethodProps, "exits"> & { children: ReactNode; command: string; onCommand(): void }): ReactNode {
  return (
    <>
      {children}
      <div className="ap-request-buttons">
        <Button variant="filled" onClick={onCommand}>
          {command}
        </Button>
        {exits}
      </div>
    </>
  );
}
