export const signInLabels = {};
