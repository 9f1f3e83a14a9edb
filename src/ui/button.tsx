import type { LucideIcon } from "lucide-react";
import type { ButtonHTMLAttributes, ReactNode } from "react";
import type { DataPart } from "../theme/data-parts.js";
import { Icon } from "./icon.js";
import { useUi } from "./scope.js";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** Default "quiet". A view has at most one filled button. */
  variant?: "quiet" | "outline" | "filled";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** For a button that hosts may style apart from the others. Default "button". */
  dataPart?: DataPart;
}

export function Button({
  variant = "quiet",
  icon,
  label,
  dataPart = "button",
  className = "",
  children,
  ...rest
}: ButtonProps): ReactNode {
  const classes = `ap-button ap-button-${variant} ${children ? "" : "ap-button-square"} ${className}`;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      data-variant={variant}
      {...useUi().part(dataPart, classes)}
      {...rest}
    >
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}
