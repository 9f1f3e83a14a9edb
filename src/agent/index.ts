export type { AgentResponseOptions } from "./agent-response.js";
export { agentResponse } from "./agent-response.js";
export type { Turn } from "./turn.js";
