import { AgentPane } from "./agent-pane.js";

export type { AgentPaneElement, AgentPaneEvents } from "./interface.js";

// A page may load the script twice.
if (!customElements.get("agent-pane")) customElements.define("agent-pane", AgentPane);
