import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { entries, manifest, stylesheet } from "./scripts/entries.js";

const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
const modules = entries.filter(({ specifier }) => specifier !== "agentpane/element");

export default defineConfig({
  plugins: [react()],
  build: {
    target: "es2022",
    minify: false,
    cssMinify: "lightningcss",
    cssCodeSplit: true,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
    lib: {
      entry: { ...Object.fromEntries(modules.map(({ name, source }) => [name, source])), styles: stylesheet },
      formats: ["es"],
    },
    rolldownOptions: {
      external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
      output: {
        chunkFileNames: "chunks/[name]-[hash].js",
        banner: (chunk) => (chunk.isEntry && chunk.name === "index" ? '"use client";' : ""),
      },
    },
  },
});
