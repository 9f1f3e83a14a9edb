export const threadsLabels = {};
