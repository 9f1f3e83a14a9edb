export const launcherLabels = {
  /** Heads the panel. */
  launcherTitle: "Assistant",
  /** This and the next name the floating button. */
  launcherOpen: "Open the assistant",
  launcherClose: "Close the assistant",
  /** Beside the button, once an answer has finished while the panel was closed. */
  launcherUnread: "New answer",
  /** This and the next mark a thread in the list, and a closed launcher. */
  threadRunning: "Running",
  threadWaiting: "Needs you",
};
