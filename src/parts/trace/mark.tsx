import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { StepIcon, StepStatus } from "../../core/parts.js";
import { Icon } from "../../ui/icon.js";

/** A row's place on the rail. Its shape, not only its colour, tells the status. */
export function Mark({ status, icon }: { status: StepStatus; icon: StepIcon | undefined }): ReactNode {
  const glyph = { failed: X, skipped: Minus, stopped: Minus, done: icon === "checkmark" && Check }[status as string];
  return (
    <span className={`ap-mark ap-mark-${status}`}>
      {glyph ? <Icon of={glyph} className="ap-mark-icon" /> : <span className="ap-mark-dot" />}
    </span>
  );
}
