/** In the Markdown file of a thread. */
export const exportLabels = {
  /** Heads each of the reader's messages. */
  exportQuestion: "You",
  /** Heads each of the agent's messages. */
  exportAnswer: "Agent",
  /** Under a table that was cut short. */
  exportRowsLeftOut: { one: "{count} more row is left out.", other: "{count} more rows are left out." },
  exportIncomplete: "This answer is incomplete.",
};
