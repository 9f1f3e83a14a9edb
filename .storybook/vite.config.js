import react from "@vitejs/plugin-react";
import { cssTarget } from "../scripts/browsers.js";
import { sourceAliases } from "../scripts/entries.js";

export default {
  plugins: [react()],
  resolve: { alias: sourceAliases },
  build: { chunkSizeWarningLimit: 6000, cssTarget },
};
