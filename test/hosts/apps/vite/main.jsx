import { AgentChat, http } from "agentpane";
import "agentpane/styles.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <AgentChat transport={http({ url: "/api/agent" })} />
  </StrictMode>,
);
