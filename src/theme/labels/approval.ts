export const approvalLabels = {};
