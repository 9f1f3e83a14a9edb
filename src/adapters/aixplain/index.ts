export type { AixplainOptions } from "./options.js";
export { aixplain } from "./transport.js";
