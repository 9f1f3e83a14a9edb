export const launcherLabels = {
  launcherTitle: "Assistant",
  launcherOpen: "Open the assistant",
  launcherClose: "Close the assistant",
  launcherRunning: "Working",
  launcherUnread: "New answer",
  launcherWaiting: "Needs you",
};
