import { type ReactNode, useRef, useState } from "react";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { Halt, SignInFailure } from "./halt.js";
import type { ElsewhereProps } from "./method.js";
import { useAttempt } from "./use-attempt.js";

export function OAuth({ request, address, exits, onSignIn, onSignedIn, onStartOver }: ElsewhereProps): ReactNode {
  const { t } = useUi();
  const [stage, setStage] = useState<"opened" | "blocked">();
  const popup = useRef<Window | null>(null);
  const { failure, start } = useAttempt(() => {
    if (address?.trusted) popup.current?.close();
    onSignedIn();
  });
  const open = (): void => {
    popup.current = address ? window.open(address.url, "_blank", "popup,width=520,height=680") : null;
    // A page of the agent's choosing could otherwise send this tab somewhere else.
    if (popup.current && !address?.trusted) popup.current.opener = null;
    setStage(address && !popup.current ? "blocked" : "opened");
    if (onSignIn) start((signal) => onSignIn({ request, signal, method: "oauth" }));
  };

  if (failure) {
    return (
      <Halt onCommand={onStartOver} exits={exits}>
        <SignInFailure failure={failure} />
      </Halt>
    );
  }
  const confirming = stage && !onSignIn;
  return (
    <>
      {(address || stage) && (
        <div className="ap-sign-in-steps">
          <p role="status" className={stage === "opened" && onSignIn ? "ap-sign-in-waiting" : undefined}>
            {stage === "blocked" && t("signInPopupBlocked")}
            {stage === "opened" && t(onSignIn ? "signInWaiting" : "signInConfirmHint")}
            {!stage && t("signInPopupHint", { host: address?.host ?? "" })}
          </p>
          {stage && address && (
            <a className="ap-link" href={address.url} target="_blank" rel="noopener noreferrer">
              {t("signInOpenPage", { host: address.host })}
            </a>
          )}
        </div>
      )}
      <div className="ap-request-buttons">
        <Button variant={stage ? "outline" : "filled"} aria-disabled={stage && !address} onClick={open}>
          {t(stage && address ? "retry" : "signIn")}
        </Button>
        {confirming && (
          <Button variant="filled" onClick={onSignedIn}>
            {t("signInConfirm")}
          </Button>
        )}
        {exits}
      </div>
    </>
  );
}
