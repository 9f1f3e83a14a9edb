export type { AixplainOptions, AixplainTask } from "./options.js";
export { aixplain } from "./transport.js";
