export { decodeToolOutput } from "./tool-output.js";
export { type DataikuOptions, dataiku } from "./transport.js";
