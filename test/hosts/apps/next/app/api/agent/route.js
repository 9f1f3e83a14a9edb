import { agentResponse } from "agentpane/agent";
import { agent } from "../../../agent.js";

export function POST(request) {
  return agentResponse(request, agent);
}
