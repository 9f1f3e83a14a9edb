import "agentpane/styles.css";
import "./tailwind.css";
import { hydrateRoot } from "react-dom/client";
import { app } from "./app.js";

hydrateRoot(document.querySelector("main"), app);
