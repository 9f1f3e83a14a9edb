import type { ReactNode } from "react";
import type { SignInMethod } from "../../core/parts.js";
import { type Ui, useUi } from "../../ui/scope.js";
import { useNow } from "../../ui/use-now.js";
import { type Address, DeviceCode, OAuth } from "./elsewhere.js";
import { Halt, type MethodProps } from "./method.js";
import type { Connection } from "./options.js";
import { SecretForm } from "./secret-form.js";

function findAddress(written: string | undefined, trusted: boolean, { judgeUrl }: Ui): Address | undefined {
  if (!written) return undefined;
  const verdict = trusted ? { url: written } : judgeUrl(written, "link");
  const page = globalThis.location?.href;
  if (!("url" in verdict) || !URL.canParse(verdict.url, page)) return undefined;
  const { protocol, host } = new URL(verdict.url, page);
  return /^https?:$/.test(protocol) ? { url: verdict.url, host, trusted } : undefined;
}

/** Picks the way to sign in, once the host has had its say. */
export function OpenSignIn({ connection, ...props }: MethodProps & { connection: Connection }): ReactNode {
  const ui = useUi();
  const { t } = ui;
  const { request, exits, onSignedIn, onStartOver } = props;
  const now = useNow(connection.expiresAt != null) ?? 0;
  const method: SignInMethod | undefined =
    request.method ?? (request.code ? "device-code" : request.url ? "oauth" : undefined);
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
  if ((method === "password" || method === "api-key") && props.onSignIn) {
    return <SecretForm key={method} {...props} method={method} keyLabel={connection.keyLabel} />;
  }
  if (!refused && method === "oauth" && (address || elsewhere.onSignIn)) return <OAuth {...elsewhere} />;
  if (!refused && method === "device-code" && request.code) return <DeviceCode key={request.code} {...elsewhere} />;
  return (
    <Halt command={t("signInConfirm")} onCommand={onSignedIn} exits={exits}>
      <p>{t(refused ? "signInAddressRefused" : "signInUnavailable")}</p>
    </Halt>
  );
}
