export const graphLabels = {};
