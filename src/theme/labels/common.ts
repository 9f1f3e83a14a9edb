export const commonLabels = {
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "Could not copy",
  download: "Download",
  expand: "Expand",
  /** Above what a step or an action was given. */
  input: "Input",
  /** Above what a step or an action gave. */
  output: "Output",
  remove: "Remove",
  loading: "Loading…",
  /** When a view's code could not be fetched. */
  loadFailed: "This view could not be loaded.",
  /** When a view or a renderer threw. */
  drawFailed: "This part could not be shown.",
  retry: "Retry",
  showAll: "Show all",
  showLess: "Show less",
  showMore: "Show {count} more",
  showJson: "Raw JSON",
  /** The spoken name of a table's, chart's or graph's tabs. */
  view: "View",
  /** Stands in for a file's name or format when that is not known. */
  fileName: "File",
  /** The format of a .txt file. */
  filePlainText: "Text",
  /** The tab that shows rows, and the name of an untitled table and its file. */
  tableName: "Table",
};
