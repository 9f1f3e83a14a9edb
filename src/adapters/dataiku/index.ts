export type { DataikuOptions } from "./options.js";
export { toolOutputParts } from "./tool-output.js";
export { dataiku } from "./transport.js";
