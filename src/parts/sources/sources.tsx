import type { ReactNode } from "react";
import type { PartFields, SourcePart, StepPart } from "../../core/parts.js";
import type { CsvOptions } from "../grid/options.js";
import type { PlotOptions } from "../plot/options.js";
import type { SourceOptions } from "./options.js";

export interface SourcesProps extends SourceOptions, CsvOptions, PlotOptions {
  /** In order of arrival. A source's number is its place here, from 1. */
  sources: readonly PartFields<SourcePart>[];
  /** The steps that sources name by `stepId`, for the headings of their groups. */
  steps?: readonly PartFields<StepPart>[];
  /** The source to open and bring into view. A new object does so again. */
  cited?: { id: string };
}

export function SourcesView(_props: SourcesProps): ReactNode {
  return null;
}
