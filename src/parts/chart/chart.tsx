import type { ReactNode } from "react";
import type { ChartPart, PartFields } from "../../core/parts.js";
import type { CsvOptions } from "../grid/options.js";
import type { PlotOptions } from "../plot/options.js";

export interface ChartProps extends CsvOptions, PlotOptions {
  part: PartFields<ChartPart>;
}

export function ChartView(_props: ChartProps): ReactNode {
  return null;
}
