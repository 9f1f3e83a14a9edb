import { Eye, EyeOff } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { SignInFailure } from "./halt.js";
import type { MethodProps } from "./method.js";
import { useAttempt } from "./use-attempt.js";

interface SecretFormProps extends MethodProps {
  method: "password" | "api-key";
  keyLabel: string | undefined;
}

/** The inputs are uncontrolled and have no names, so a secret is in no state, attribute or submitted form. */
export function SecretForm({ method, keyLabel, request, exits, onSignIn, onSignedIn }: SecretFormProps): ReactNode {
  const { t, part } = useUi();
  const id = useId();
  const user = useRef<HTMLInputElement>(null);
  const secret = useRef<HTMLInputElement>(null);
  const [visible, setVisible] = useState(false);
  const [missing, setMissing] = useState<"user" | "secret">();
  const { waiting, failure, start } = useAttempt(onSignedIn);

  useEffect(() => {
    const input = secret.current;
    if (failure && input?.form?.matches(":focus-within")) input.select();
  }, [failure]);

  const askFor = (name: "user" | "secret"): void => {
    setMissing(name);
    (name === "user" ? user : secret).current?.focus();
  };

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    const username = user.current?.value.trim() ?? "";
    const password = secret.current?.value ?? "";
    // A pasted key often brings a space along. A password may really end with one.
    const key = password.trim();
    if (method === "password" && !username) askFor("user");
    else if (!(method === "password" ? password : key)) askFor("secret");
    else {
      const attempt =
        method === "password" ? { method, credentials: { username, password } } : { method, credentials: { key } };
      setMissing(undefined);
      start((signal) => onSignIn?.({ ...attempt, request, signal }));
    }
  };

  const field = (name: "user" | "secret", label: string, autoComplete: string): ReactNode => (
    <div {...part("field", "ap-field", missing === name ? "missing" : undefined)}>
      <div className="ap-field-head">
        <label htmlFor={id + name} className="ap-field-label">
          {label}
        </label>
      </div>
      <div className="ap-sign-in-box">
        <input
          ref={name === "user" ? user : secret}
          id={id + name}
          type={name === "user" || visible ? "text" : "password"}
          className={`ap-input ap-sign-in-${name}`}
          autoComplete={autoComplete}
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          readOnly={waiting}
          aria-required
          aria-invalid={missing === name}
          aria-describedby={missing === name ? `${id}missing` : undefined}
          onChange={() => setMissing(undefined)}
        />
        {name === "secret" && (
          <Button
            icon={visible ? EyeOff : Eye}
            label={t(visible ? "signInHideSecret" : "signInShowSecret")}
            className="ap-sign-in-reveal"
            onClick={() => setVisible(!visible)}
          />
        )}
      </div>
      {missing === name && (
        <p id={`${id}missing`} className="ap-problem ap-field-problem">
          {t("problemRequired")}
        </p>
      )}
    </div>
  );

  return (
    <form
      className="ap-sign-in-form"
      onSubmit={submit}
      // Here Enter does submit, so the card must not hold it back.
      onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
    >
      <div className="ap-field-body">
        {method === "password" && field("user", t("signInUsername"), "username")}
        {method === "password"
          ? field("secret", t("signInPassword"), "current-password")
          : field("secret", keyLabel ?? t("signInApiKey"), "off")}
        <p className="ap-meta">{t("signInPrivacy")}</p>
      </div>
      {failure && <SignInFailure failure={failure} />}
      <div className="ap-request-buttons">
        <Button type="submit" variant="filled" aria-disabled={waiting}>
          {t(waiting ? "signInChecking" : "signIn")}
        </Button>
        {exits}
      </div>
    </form>
  );
}
