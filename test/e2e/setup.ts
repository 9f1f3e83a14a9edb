import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { build, preview } from "vite";
import { api } from "../../playground/server/api.js";

/**
 * Serves the playground to all the test files, on a free port. It is bundled first: its pages then load several times
 * faster than from the development server, and its chunks are those that a host's own build would have.
 */
export default async function setup({ provide }) {
  const outDir = await mkdtemp(join(tmpdir(), "playground-"));
  const config = {
    root: "playground",
    logLevel: "error",
    build: { outDir, minify: false, reportCompressedSize: false },
    preview: { port: 0 },
  };
  const { output } = await build(config);
  const listener = getRequestListener(api, { overrideGlobalObjects: false });
  const backend = {
    name: "backend",
    configurePreviewServer({ middlewares }) {
      middlewares.use((request, response, next) =>
        request.url.startsWith("/api/") ? listener(request, response) : next(),
      );
    },
  };
  const server = await preview({ ...config, plugins: [backend] });
  provide("playground", server.resolvedUrls.local[0]);
  provide("chunks", Object.fromEntries(output.map(({ fileName, moduleIds = [] }) => [`/${fileName}`, moduleIds])));
  return async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
}
