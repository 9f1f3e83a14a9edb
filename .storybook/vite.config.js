import react from "@vitejs/plugin-react";
import { cssTarget } from "../scripts/browsers.js";
import { sourceAliases } from "../scripts/entries.js";
import { describeComponents } from "./describe-components.js";

export default {
  plugins: [react(), describeComponents],
  resolve: { alias: sourceAliases },
  build: { chunkSizeWarningLimit: 6000, cssTarget },
};
