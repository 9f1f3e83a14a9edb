import type { ReactNode } from "react";

export interface CodeProps {
  text: string;
  language?: string;
}

/** A block of code, with a copy button. */
export function Code({ text }: CodeProps): ReactNode {
  return <pre className="ap-code">{text}</pre>;
}
