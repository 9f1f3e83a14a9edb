import type { Literal, Nodes } from "mdast";
import type { MarkdownLimit } from "./limits.js";

/** `[^value]`: a footnote, a citation or plain text, which is decided when it is drawn. */
export interface Mark extends Literal {
  type: "mark";
}

/** TeX, with its delimiters. */
export interface Formula extends Literal {
  type: "formula";
}

/** Text that is past a limit, as it was written. */
export interface Plain extends Literal {
  type: "plain";
  limit: MarkdownLimit;
}

declare module "mdast" {
  interface RootContentMap {
    mark: Mark;
    formula: Formula;
    plain: Plain;
  }
  interface PhrasingContentMap {
    mark: Mark;
    formula: Formula;
    plain: Plain;
  }
}

declare module "micromark-util-types" {
  interface TokenTypeMap {
    mark: "mark";
    formula: "formula";
    plain: "plain";
    breakTag: "breakTag";
    verbatim: "verbatim";
  }
}

export const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
export const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;
