/** What approvals, sign-ins and actions share. */
export const requestLabels = {
  /** Counts down the last hour. `{time}` is minutes and seconds, such as 9:30. */
  requestExpiresIn: "Expires in {time}",
  /** `{time}` is a date and time. */
  requestExpiresAt: "Expires {time}",
  requestExpired: "Expired",
  /** The receipt of a request that was left open when the reader sent a new message. */
  requestSkipped: "Skipped",
  /** In a receipt, heads why a request was rejected or failed. */
  requestReason: "Reason",
  /** Followed by the error's own message. */
  requestSendFailed: "Your answer was not sent.",
};
