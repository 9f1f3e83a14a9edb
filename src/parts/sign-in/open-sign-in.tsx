import type { ReactNode } from "react";
import type { SignInMethod } from "../../core/parts.js";
import { warn } from "../../ui/mistakes.js";
import { useUi } from "../../ui/scope.js";
import { useNow } from "../../ui/use-now.js";
import { findAddress } from "./address.js";
import { DeviceCode } from "./device-code.js";
import { Halt } from "./halt.js";
import type { MethodProps } from "./method.js";
import { OAuth } from "./oauth.js";
import type { Connection } from "./options.js";
import { SecretForm } from "./secret-form.js";

const METHODS: readonly SignInMethod[] = ["password", "api-key", "oauth", "device-code"];

function methodOf({ method, code, url }: MethodProps["request"]): SignInMethod | undefined {
  if (method && !METHODS.includes(method)) {
    warn(`a sign-in's method cannot be "${method}". Use one of: ${METHODS.join(", ")}.`);
  }
  if (method) return method;
  if (code) return "device-code";
  return url ? "oauth" : undefined;
}

/** Picks the way to sign in, once the host has had its say. */
export function OpenSignIn({ connection, ...props }: MethodProps & { connection: Connection }): ReactNode {
  const ui = useUi();
  const { t } = ui;
  const { request, exits, onSignedIn, onStartOver } = props;
  const now = useNow(connection.expiresAt != null) ?? 0;
  const method = methodOf(request);
  const address = findAddress(request.url, Boolean(connection.url), ui);
  const elsewhere = { ...props, address, onSignIn: connection.manual ? undefined : props.onSignIn };
  const refused = Boolean(request.url) && !address && (method === "oauth" || method === "device-code");

  if (now >= (connection.expiresAt ?? Number.POSITIVE_INFINITY)) {
    return (
      <Halt command={t(request.code ? "signInNewCode" : "retry")} onCommand={onStartOver} exits={exits}>
        <p role="alert">{t(request.code ? "signInCodeExpired" : "signInLinkExpired")}</p>
      </Halt>
    );
  }
  if (method === "password" || method === "api-key") {
    if (props.onSignIn) return <SecretForm key={method} {...props} method={method} keyLabel={connection.keyLabel} />;
    warn(`a "${method}" sign-in has nowhere to send its secret, so none is asked for. Add an onSignIn prop.`);
  }
  if (!refused && method === "oauth" && (address || elsewhere.onSignIn)) return <OAuth {...elsewhere} />;
  if (!refused && method === "device-code" && request.code) return <DeviceCode key={request.code} {...elsewhere} />;
  if (!method && !connection.manual) {
    warn(
      "a sign-in names no method, so the reader is sent elsewhere. Give its connection one in the connections prop.",
    );
  }
  return (
    <Halt command={t("signInConfirm")} onCommand={onSignedIn} exits={exits}>
      <p>{t(refused ? "signInAddressRefused" : "signInUnavailable")}</p>
    </Halt>
  );
}
