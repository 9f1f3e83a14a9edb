import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { cssTarget } from "./scripts/browsers.js";

/** `<agent-pane>` for a script tag: React and every library inside, and each lazy chunk beside the entry. */
export default defineConfig({
  plugins: [react()],
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    outDir: "dist/element",
    target: "es2022",
    cssTarget,
    cssMinify: "lightningcss",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
    lib: { entry: { index: "src/element/index.ts" }, formats: ["es"] },
    rolldownOptions: {
      output: {
        chunkFileNames: "[name]-[hash].js",
        // The first load in one file, where it would be dozens.
        codeSplitting: { groups: [{ name: "chat", tags: ["$initial"] }] },
        minify: true,
        comments: { legal: true, annotation: false },
      },
    },
  },
});
