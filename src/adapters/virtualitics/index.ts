export type { VirtualiticsOptions, VirtualiticsRequest } from "./options.js";
export { virtualitics } from "./transport.js";
