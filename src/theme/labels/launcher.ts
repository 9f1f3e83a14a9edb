export const launcherLabels = {};
