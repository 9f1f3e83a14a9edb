import { ExternalLink } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button } from "../../ui/button.js";
import { CopyButton } from "../../ui/copy-button.js";
import { Icon } from "../../ui/icon.js";
import { useUi } from "../../ui/scope.js";
import { useStableCallback } from "../../ui/stable.js";
import { LongText } from "../values/values.js";
import { Halt, SignInFailure } from "./halt.js";
import type { ElsewhereProps } from "./method.js";
import { useAttempt } from "./use-attempt.js";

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
      <Halt onCommand={onStartOver} exits={exits}>
        <SignInFailure failure={failure} />
      </Halt>
    );
  }
  return (
    <>
      <div className="ap-sign-in-steps">
        <p>{t("signInCodeHint")}</p>
        <div className="ap-sign-in-code-line">
          <code dir="ltr" translate="no" className="ap-sign-in-code">
            <LongText text={request.code ?? ""} />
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
            {...part("button", "ap-button ap-button-filled ap-sign-in-page")}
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
