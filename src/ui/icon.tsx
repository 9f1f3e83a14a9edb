import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** A 16px line icon. It is decoration: the control around it has the name. */
export function Icon({ of: Glyph, className = "" }: { of: LucideIcon; className?: string }): ReactNode {
  return <Glyph className={`ap-icon ${className}`} size={16} strokeWidth={1.75} aria-hidden />;
}
