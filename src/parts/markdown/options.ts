export interface MarkdownOptions {
  /** Draws `$...$` and `$$...$$` as maths. Default false, so that prices stay prices. */
  math?: boolean;
}
