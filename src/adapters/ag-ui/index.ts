export type { AgUiOptions } from "./options.js";
export { agUi } from "./transport.js";
