import type { FilePart, PartFields } from "../../core/parts.js";

export interface FileOptions {
  /** Gives a new link for a file whose link has expired. Without it, an expired file only says so. */
  onRefreshFile?: (expired: { file: PartFields<FilePart> }) => Promise<{
    /** The new link. */
    url: string;
    /** When it stops working, in epoch milliseconds. Default: never. */
    expiresAt?: number;
  }>;
}
