import type { ReactNode } from "react";

/** The thread list and its commands, where there is a `storage`. */
export function ThreadBar(): ReactNode {
  return null;
}
