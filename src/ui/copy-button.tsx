import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./button.js";
import { useUi } from "./scope.js";

/** Pages on plain HTTP have no `navigator.clipboard`, but a copy command still works there. */
async function copyText(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  if (!copied) throw new Error("The browser refused to copy.");
}

/** Copies what `getText` gives at the click, and says whether that worked. */
export function CopyButton({ getText, label }: { getText: () => string; label?: string }): ReactNode {
  const { t } = useUi();
  const [result, setResult] = useState<"copied" | "copyFailed">();
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(setResult, 2000, undefined);
    return () => clearTimeout(timer);
  }, [result]);
  const copy = (): void => {
    copyText(getText()).then(
      () => setResult("copied"),
      () => setResult("copyFailed"),
    );
  };
  return (
    <>
      <Button icon={result === "copied" ? Check : Copy} label={label ?? t("copy")} onClick={copy} />
      <span aria-live="polite" className={result === "copyFailed" ? "ap-problem" : "ap-spoken"}>
        {result && t(result)}
      </span>
    </>
  );
}
