export const chatLabels = {};
