export const actionLabels = {
  /** Heads the card, above the action's name. It is the agent that wants to act. */
  actionNeeded: "Wants to act on this page",
  /** The button that lets the action run. */
  actionApprove: "Run",
  actionReject: "Dismiss",
  /** This and the next three begin a receipt, and are followed by the action's name. */
  actionRunning: "Running",
  actionDone: "Ran",
  actionRejected: "Dismissed",
  actionFailed: "Failed",
};
