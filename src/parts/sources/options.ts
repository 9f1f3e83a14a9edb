import type { PartFields, SourcePart } from "../../core/parts.js";

export interface SourceOptions {
  /** Called when the reader clicks a source that has no URL. */
  onSourceClick?: (click: { source: PartFields<SourcePart> }) => void;
}
