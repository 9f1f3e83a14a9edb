export interface MarkdownOptions {
  /** Draws TeX between `$`, `$$`, `\(` or `\[` as maths. Default false, so that prices stay prices. */
  math?: boolean;
}
