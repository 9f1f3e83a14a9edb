import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { printProps } from "../look.js";
import type { Settings } from "../settings.js";

export function PropsToCopy({ settings }: { settings: Settings }): ReactNode {
  const code = printProps(settings);
  const [copied, setCopied] = useState("");
  const copy = (): void => void navigator.clipboard.writeText(code).then(() => setCopied(code));
  return (
    <div className="snippet">
      <textarea aria-label="Props to copy" readOnly wrap="off" value={code} />
      <button type="button" className="button" onClick={copy}>
        {copied === code ? <Check size={14} /> : <Copy size={14} />}
        {copied === code ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
