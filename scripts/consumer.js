// Builds and serves a small app as a consumer of the package would, for the size check and the benchmark.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, mergeConfig, normalizePath } from "vite";

/** A production build of `source`, as if it were a file in `root`. React gets a chunk of its own, named "react". */
export async function bundle(root, source, config = {}) {
  const input = normalizePath(join(root, "consumer.js"));
  const own = {
    root,
    configFile: false,
    logLevel: "error",
    plugins: [
      { name: "consumer", resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? source : null) },
    ],
    build: {
      write: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "allow-extension",
        output: { codeSplitting: { groups: [{ name: "react", test: /node_modules\/(react|react-dom|scheduler)\// }] } },
      },
    },
  };
  return (await build(mergeConfig(own, config))).output;
}

/** The chunks that load before a bundle's entry can run. */
export function initialChunks(files) {
  const loaded = new Set(files.filter((file) => file.isEntry));
  for (const { imports } of loaded) for (const file of files) if (imports.includes(file.fileName)) loaded.add(file);
  return [...loaded];
}

export const kilobytes = (files) =>
  files.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0) / 1000;

/** Serves a bundle in a page with one `main`, and notes which files are fetched. A POST gets `answer`, as NDJSON. */
export async function serve(files, answer = "") {
  const fetched = new Set();
  const entry = files.find((file) => file.isEntry);
  const sheets = [...entry.viteMetadata.importedCss].map((name) => `<link rel="stylesheet" href="/${name}">`);
  const html = `<!doctype html><meta charset="utf-8">${sheets.join("")}<script type="module" src="/${entry.fileName}"></script><main></main>`;
  const server = createServer(({ method, url }, response) => {
    const reply = (type, body) => response.writeHead(200, { "content-type": type }).end(body);
    if (method === "POST") return reply("application/x-ndjson", answer);
    if (url === "/") return reply("text/html", html);
    const file = files.find(({ fileName }) => url === `/${fileName}`);
    if (!file) return response.writeHead(404).end();
    fetched.add(file);
    reply(url.endsWith(".css") ? "text/css" : "text/javascript", file.code ?? file.source);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, fetched, close: () => server.close() };
}
