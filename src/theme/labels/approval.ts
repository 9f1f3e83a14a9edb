export const approvalLabels = {
  approve: "Approve",
  reject: "Reject",

  requestExpiresIn: "Expires in {time}",
  requestExpiresAt: "Expires {time}",
  requestExpired: "Expired",
  requestSkipped: "Skipped",
  requestReason: "Reason",
  requestSendFailed: "Your answer was not sent.",

  actionNeeded: "Wants to act on this page",
  actionRun: "Run",
  actionDismiss: "Dismiss",
  actionRunning: "Running",
  actionRan: "Ran",
  actionDismissed: "Dismissed",
  actionFailed: "Failed",
  actionInput: "Input",
  actionOutput: "Output",
};
