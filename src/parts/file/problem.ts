import { limits } from "../../core/limits.js";
import type { Ui } from "../../ui/scope.js";
import type { FileProblem } from "./content.js";

const LABELS = {
  unreadable: "fileUnreadable",
  "too-large": "fileTooLarge",
  unavailable: "fileUnavailable",
  expired: "fileExpired",
} as const;

/** Tells the reader why a file has no content. */
export function fileProblem(problem: FileProblem, { t, format }: Ui): string {
  return t(LABELS[problem], { size: format.size(limits.fileSize) });
}
