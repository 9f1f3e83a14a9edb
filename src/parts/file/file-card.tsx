import type { ReactNode } from "react";
import type { FilePart, PartFields } from "../../core/parts.js";
import type { FileOptions } from "./options.js";

export interface FileCardProps extends FileOptions {
  part: PartFields<FilePart>;
}

export function FileCardView(_props: FileCardProps): ReactNode {
  return null;
}
