export const sourcesLabels = {
  sourcesEmpty: "No sources",
  /** Heads the sources that no step found, when others are listed under their steps. */
  sourcesOther: "Other sources",
  /** A source with no title, in the list and for its citation. */
  sourceUntitled: "Source {number}",
  /** The tooltip and spoken name of a citation. */
  sourceCitation: "Source {number}: {title}",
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
