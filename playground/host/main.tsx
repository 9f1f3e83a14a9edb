import "agentpane/styles.css";
import "./styles/page.css";
import "./styles/dashboard.css";
import "./styles/tools.css";
import "./styles/launcher.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.js";

createRoot(document.getElementById("page") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
