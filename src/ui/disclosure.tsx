import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Icon } from "./icon.js";

interface DisclosureProps {
  summary: ReactNode;
  open: boolean;
  onToggle(open: boolean): void;
  /** For the button. */
  className?: string;
  children?: ReactNode;
}

/** A line that opens to more. What is inside is drawn only while it is open. */
export function Disclosure({ summary, open, onToggle, className = "", children }: DisclosureProps): ReactNode {
  return (
    <>
      <button
        type="button"
        className={`ap-disclosure ${className}`}
        aria-expanded={open}
        onClick={() => onToggle(!open)}
      >
        {summary}
        <Icon of={ChevronRight} className="ap-disclosure-mark" />
      </button>
      {open && children}
    </>
  );
}
