import type { ReactNode } from "react";
import type { PartFields, TablePart } from "../../core/parts.js";
import type { CsvOptions } from "../grid/options.js";
import type { PlotOptions } from "../plot/options.js";

export interface TableProps extends CsvOptions, PlotOptions {
  part: PartFields<TablePart>;
}

export function TableView(_props: TableProps): ReactNode {
  return null;
}
