import { createServer } from "vite";

/** Starts the playground as `npm start` does, once for all the test files, on a free port. */
export default async function setup({ provide }) {
  const server = await createServer({
    root: "playground",
    // Apart from the cache of a playground that may be running.
    cacheDir: "../node_modules/.vite/e2e",
    logLevel: "warn",
    server: { port: 0, watch: null },
  });
  await server.listen();
  provide("playground", server.resolvedUrls.local[0]);
  return () => server.close();
}
