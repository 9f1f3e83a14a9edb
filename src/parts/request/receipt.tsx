import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Json } from "../../core/json.js";
import { Disclosure } from "../../ui/disclosure.js";
import { Icon } from "../../ui/icon.js";
import { useViewState } from "../../ui/view-state.js";
import { Values } from "../values/values.js";

interface ReceiptProps {
  icon: LucideIcon;
  outcome: string;
  title?: string;
  /** What the line opens to. Those with no value are left out. */
  details?: readonly { readonly label: string; readonly value: Json | undefined }[];
  /** Stands at the end of a line that has no details. */
  children?: ReactNode;
}

/** What a request folds to: one line. */
export function Receipt({ icon, outcome, title, details = [], children }: ReceiptProps): ReactNode {
  const [open, setOpen] = useViewState("receipt", false);
  const given = details.flatMap(({ label, value }) => (value === undefined ? [] : { label, value }));
  const summary = (
    <>
      <Icon of={icon} className="ap-receipt-mark" />
      <span className="ap-receipt-outcome">{outcome}</span> {title && <bdi className="ap-receipt-title">{title}</bdi>}
    </>
  );
  if (given.length === 0) {
    return (
      <div className="ap-receipt">
        {summary}
        {children}
      </div>
    );
  }
  return (
    <Disclosure summary={summary} open={open} onToggle={setOpen} className="ap-receipt">
      <div className="ap-receipt-details">
        {given.map(({ label, value }) => (
          <div key={label}>
            <div className="ap-receipt-label">{label}</div>
            <Values value={value} />
          </div>
        ))}
      </div>
    </Disclosure>
  );
}
