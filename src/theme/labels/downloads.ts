export const downloadsLabels = {};
