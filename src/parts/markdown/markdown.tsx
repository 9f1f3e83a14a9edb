import type { ReactNode } from "react";
import type { MarkdownOptions } from "./options.js";

export interface MarkdownProps extends MarkdownOptions {
  text: string;
  /** Whether more text is still to come, so that half-written syntax is held back. Default false. */
  streaming?: boolean;
  /** What `[^id]` may cite. A source's number is its place here, from 1. */
  sources?: readonly { id: string; title?: string }[];
  /** Called when the reader clicks a citation. */
  onCite?(citation: { id: string }): void;
}

export function MarkdownView({ text }: MarkdownProps): ReactNode {
  return <div className="ap-markdown">{text}</div>;
}
