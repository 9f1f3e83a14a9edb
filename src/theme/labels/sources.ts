export const sourcesLabels = {
  sourcesEmpty: "No sources",
  /** Heads the sources that no step found, when others are listed under their steps. */
  sourcesOther: "Other sources",
  /** Opens a source that holds several items. */
  sourceItems: { one: "{count} item", other: "{count} items" },
  /** Folds an open source. */
  sourceHide: "Hide",
  /** This and the next five head an item of a source, by its `type`. */
  sourceDocument: "Document",
  sourceRecords: "Records",
  sourceSql: "Generated SQL Query",
  sourceCode: "Code Snippet",
  sourceImage: "Image",
  sourceInfo: "Info",
};
