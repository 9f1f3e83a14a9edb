export const sourcesLabels = {
  sourcesNone: "No sources",
  sourcesOther: "Other sources",
  sourceUntitled: "Source {number}",
  sourceItems: { one: "{count} item", other: "{count} items" },
  sourceHide: "Hide",
  sourceLinkUnavailable: "Link unavailable",
  sourceDocument: "Document",
  sourceRecords: "Records",
  sourceSql: "Generated SQL Query",
  sourceCode: "Code Snippet",
  sourceImage: "Image",
  sourceInfo: "Info",
};
