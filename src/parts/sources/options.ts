import type { PartFields, SourcePart } from "../../core/parts.js";

export interface SourceOptions {
  /** Called when the reader clicks a source that has `data` and no `url`. Without it, such a source is plain text. */
  onSourceClick?: (click: { source: PartFields<SourcePart> }) => void;
}
