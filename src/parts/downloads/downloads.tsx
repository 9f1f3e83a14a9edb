import type { ReactNode } from "react";
import type { FilePart, TablePart } from "../../core/parts.js";
import type { FileOptions } from "../file/options.js";
import type { CsvOptions } from "../grid/options.js";

export interface DownloadsProps extends FileOptions, CsvOptions {
  /** Files and tables, each with its `kind`. */
  parts: readonly (Omit<FilePart, "id"> | Omit<TablePart, "id">)[];
}

export function DownloadsView(_props: DownloadsProps): ReactNode {
  return null;
}
