import type { ReactNode } from "react";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { Alert, type Failure, messageOf } from "../request/failure.js";

interface HaltProps {
  children: ReactNode;
  /** The button's text. Default "Retry". */
  command?: string;
  onCommand(): void;
  exits?: ReactNode;
}

/** A sign-in that cannot go on as it is: why, and the one thing to do about it. */
export function Halt({ children, command, onCommand, exits }: HaltProps): ReactNode {
  const { t } = useUi();
  return (
    <>
      {children}
      <div className="ap-request-buttons">
        <Button variant="filled" onClick={onCommand}>
          {command ?? t("retry")}
        </Button>
        {exits}
      </div>
    </>
  );
}

export function SignInFailure({ failure }: { failure: Failure }): ReactNode {
  const { t } = useUi();
  return <Alert text={messageOf(failure) ?? t("signInFailed")} />;
}
