export const traceLabels = {};
