export type { AiSdkOptions } from "./options.js";
export { aiSdk } from "./transport.js";
