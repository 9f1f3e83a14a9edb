export const sourcesLabels = {};
