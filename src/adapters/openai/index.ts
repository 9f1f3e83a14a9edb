export type { OpenAiOptions } from "./options.js";
export { openai } from "./transport.js";
