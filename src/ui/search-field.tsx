import { Search } from "lucide-react";
import type { InputHTMLAttributes, ReactNode } from "react";
import { Icon } from "./icon.js";

interface SearchFieldProps extends InputHTMLAttributes<HTMLInputElement> {
  /** Its name, and its placeholder. */
  label: string;
}

/** A quiet field that narrows or searches the view below it. */
export function SearchField({ label, className = "", ...rest }: SearchFieldProps): ReactNode {
  return (
    <div className={`ap-search ${className}`}>
      <Icon of={Search} />
      <input
        type="search"
        className="ap-search-input"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        {...rest}
      />
    </div>
  );
}
