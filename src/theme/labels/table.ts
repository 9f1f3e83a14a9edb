export const tableLabels = {};
