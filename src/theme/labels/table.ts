export const tableLabels = {
  /** The tab that shows the query behind the rows. */
  tableQuery: "Query",
  tableFilter: "Filter rows",
  /** The filter's tooltip. `amount` stands for a column's name. */
  tableFilterHint: "Type words to find, or compare a column, as in: amount > 100",
  tableRowCount: { one: "{count} row", other: "{count} rows" },
  /** The rows that match the filter or, among the downloads, those that were sent. */
  tableRowCountOf: { one: "{shown} of {count} row", other: "{shown} of {count} rows" },
  /** Under a table whose result was cut short. */
  tablePartial: "Showing {shown} of {count} rows. Sorting, charts and downloads cover only these.",
  tableEmpty: "This table has no rows.",
  tableNoMatches: "No rows match the filter.",
  tableUnreadable: "The rows of this table could not be read.",
  /** Heads a column that has no name. */
  tableColumnUnnamed: "Column {number}",
  /** Spoken for a cell with no value. In brackets, it is also that category of a chart. */
  tableCellMissing: "Missing",
  /** Spoken for a cell of empty text. In brackets, it is also that category of a chart. */
  tableCellEmpty: "Empty text",
  /** Spoken name of the box that shows a cell which was cut short. */
  tableCellDetail: "Whole value of {column}",
  tableCopyRows: "Copy rows",
  tableCopyCell: "Copy value",
  /** Fills `noticeLimit`. */
  limitCells: "{count} cells",
};
