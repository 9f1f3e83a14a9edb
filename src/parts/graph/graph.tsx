import type { ReactNode } from "react";
import type { GraphPart, PartFields } from "../../core/parts.js";
import type { CsvOptions } from "../grid/options.js";

export interface GraphProps extends CsvOptions {
  part: PartFields<GraphPart>;
}

export function GraphView(_props: GraphProps): ReactNode {
  return null;
}
