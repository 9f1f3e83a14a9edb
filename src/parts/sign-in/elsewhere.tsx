import { ExternalLink } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../../ui/button.js";
import { CopyButton } from "../../ui/copy-button.js";
import { Icon } from "../../ui/icon.js";
import { useUi } from "../../ui/scope.js";
import { useStableCallback } from "../../ui/stable.js";
import { Failure, Halt, type MethodProps } from "./method.js";
import { useAttempt } from "./use-attempt.js";

/** The page where the reader signs in. */
export interface Address {
  readonly url: string;
  /** Shown, so that the reader knows where they are being sent. */
  readonly host: string;
  /** The host gave it, and not the agent. */
  readonly trusted: boolean;
}

/** With no `onSignIn` to do the waiting, the reader says when they have finished. */
interface ElsewhereProps extends MethodProps {
  address: Address | undefined;
}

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
      <Halt command={t("retry")} onCommand={onStartOver} exits={exits}>
        <Failure failure={failure} />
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

export function DeviceCode({ request, address, exits, onSignIn, onSignedIn, onStartOver }: ElsewhereProps): ReactNode {
  const { t, part } = useUi();
  const { failure, start } = useAttempt(onSignedIn);
  const wait = useStableCallback(
    onSignIn && ((signal: AbortSignal) => onSignIn({ request, signal, method: "device-code" })),
  );
  useEffect(() => {
    if (!wait) return;
    // Put off, so that StrictMode's first mount starts no polling.
    const timer = setTimeout(() => start(wait));
    return () => clearTimeout(timer);
  }, [start, wait]);

  if (failure) {
    return (
      <Halt command={t("retry")} onCommand={onStartOver} exits={exits}>
        <Failure failure={failure} />
      </Halt>
    );
  }
  return (
    <>
      <div className="ap-sign-in-steps">
        <p>{t("signInCodeHint")}</p>
        <div className="ap-sign-in-code-line">
          <code dir="ltr" translate="no" className="ap-sign-in-code">
            {request.code}
          </code>
          <CopyButton getText={() => request.code ?? ""} />
        </div>
        {onSignIn && (
          <p role="status" className="ap-sign-in-waiting">
            {t("signInWaiting")}
          </p>
        )}
      </div>
      <div className="ap-request-buttons">
        {address && (
          <a
            {...part("button", "ap-button ap-button-filled")}
            href={address.url}
            target="_blank"
            rel="noopener noreferrer"
          >
            {t("signInOpenPage", { host: address.host })}
            <Icon of={ExternalLink} className="ap-icon-directed" />
          </a>
        )}
        {!onSignIn && (
          <Button variant="outline" onClick={onSignedIn}>
            {t("signInConfirm")}
          </Button>
        )}
        {exits}
      </div>
    </>
  );
}
