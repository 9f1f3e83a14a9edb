import { useMemo, useRef } from "react";
import type { Json } from "../../core/json.js";
import type { TablePart } from "../../core/parts.js";
import type { Translate } from "../../theme/translate.js";
import { type Dataset, TableLimitError, tableLimits, toDataset } from "../grid/dataset.js";

const TOO_MANY = { rows: "tableTooManyRows", columns: "tableTooManyColumns", cells: "tableTooManyCells" } as const;

/** Why `toDataset` refused a table, for the reader. */
export function tableProblem(error: unknown, t: Translate): string {
  if (!(error instanceof TableLimitError)) return t("tableUnreadable");
  return t(TOO_MANY[error.limit], { count: tableLimits[error.limit] });
}

function sameCell(a: Json, b: Json | undefined): boolean {
  return a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
}

function sameContent(a: Dataset, b: Dataset): boolean {
  return (
    a.rows.length === b.rows.length &&
    JSON.stringify(a.columns) === JSON.stringify(b.columns) &&
    a.rows.every((row, at) => row === b.rows[at] || row.every((cell, column) => sameCell(cell, b.rows[at]?.[column])))
  );
}

/** Keeps its identity while the content is the same, so that rows written inline do not redraw a chart. */
export function useDataset({ columns, rows }: Pick<TablePart, "columns" | "rows">): {
  dataset?: Dataset;
  error?: unknown;
} {
  const last = useRef<Dataset>(undefined);
  return useMemo(() => {
    try {
      const dataset = toDataset({ columns, rows });
      if (!last.current || !sameContent(last.current, dataset)) last.current = dataset;
      return { dataset: last.current };
    } catch (error) {
      return { error };
    }
  }, [columns, rows]);
}
