export const markdownLabels = {};
