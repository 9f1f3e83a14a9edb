import react from "@vitejs/plugin-react";
import { sourceAliases } from "../scripts/entries.js";

export default {
  plugins: [react()],
  resolve: { alias: sourceAliases },
  build: { chunkSizeWarningLimit: 6000, cssTarget: ["chrome123", "firefox128", "safari18"] },
};
