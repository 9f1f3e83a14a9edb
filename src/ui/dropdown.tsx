import { ChevronDown } from "lucide-react";
import type { ReactNode, SelectHTMLAttributes } from "react";
import { Icon } from "./icon.js";

/** A native select, with our own mark. */
export function Dropdown({ className = "", ...rest }: SelectHTMLAttributes<HTMLSelectElement>): ReactNode {
  return (
    <div className="ap-select">
      <select {...rest} className={`ap-input ap-select-input ${className}`} />
      <Icon of={ChevronDown} className="ap-select-mark" />
    </div>
  );
}
