export const chartLabels = {};
