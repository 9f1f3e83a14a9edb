export const markdownLabels = {
  /** Names a block of code aloud, and heads one that has no language. */
  codeName: "Code",
  codeCopy: "Copy code",
  /** Spoken for the small number in the text. */
  markdownFootnote: "Footnote {number}",
  /** Spoken for the arrow at the end of a footnote. */
  markdownFootnoteBack: "Back to the text of footnote {number}",
  /** Spoken for the list of footnotes. */
  markdownFootnotes: "Footnotes",
  /** Follows the description of an image that was refused or did not load. */
  markdownImageUnavailable: "(image unavailable)",
  /** A button in place of an image. `host` is its site, such as example.com. */
  markdownImageLoad: "Load image from {host}",
  /** Spoken for a ticked box in a task list. */
  markdownTaskDone: "Done",
  /** Spoken for an empty box in a task list. */
  markdownTaskOpen: "Not done",
  /** This and the next three stand above text that is past a limit. `limit` is a number. */
  markdownTooDeep: "Shown as plain text: nested more than {limit} characters deep.",
  markdownTooLong: "Shown as plain text: longer than {limit} characters.",
  markdownTooManyLines: "Shown as plain text: more than {limit} lines in one block.",
  markdownTooManyMarks: "Shown as plain text: more than {limit} formatting marks.",
  /** Follows a link that cannot be opened, in an answer or a source. */
  linkUnavailable: "(link unavailable)",
  /** A source with no title, in the list and for its citation. */
  sourceUntitled: "Source {number}",
  /** The tooltip and spoken name of a citation. */
  sourceCitation: "Source {number}: {title}",
};
