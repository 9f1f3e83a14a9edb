import { ChatLauncher, http } from "agentpane";
import { createElement, StrictMode } from "react";
import { history } from "./history.js";

const props = { transport: http({ url: "/api/agent" }), messages: history, shape: "drawer", defaultOpen: true };

export const app = createElement(StrictMode, null, createElement(ChatLauncher, props));
