"use client";

import { AgentChat, http } from "agentpane";

export function Assistant({ messages }) {
  return <AgentChat transport={http({ url: "/api/agent" })} messages={messages} />;
}
