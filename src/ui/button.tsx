import type { LucideIcon } from "lucide-react";
import type { ButtonHTMLAttributes, ReactNode } from "react";
import { Icon } from "./icon.js";
import { useUi } from "./scope.js";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** Default "quiet". A view has at most one filled button. */
  variant?: "quiet" | "outline" | "filled";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ variant = "quiet", icon, label, className = "", children, ...rest }: ButtonProps): ReactNode {
  const classes = `ap-button ap-button-${variant} ${children ? "" : "ap-button-square"} ${className}`;
  return (
    <button type="button" aria-label={label} title={label} {...useUi().part("button", classes)} {...rest}>
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}
