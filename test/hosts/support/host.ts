import { spawn } from "node:child_process";
import { cp, readFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { inject, onTestFinished } from "vitest";
import { agentResponse } from "../../../src/agent/index.js";
import { serveFetch } from "../../support/server.js";
import { agent } from "../apps/shared/agent.js";
import { environment, run } from "./run.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Copies an app out of the checkout, installs the tarball in it, and gives its folder. */
export async function install(app) {
  const folder = join(dirname(inject("tarball")), app);
  for (const source of ["shared", app])
    await cp(join(import.meta.dirname, "../apps", source), folder, { recursive: true });
  await run(folder, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", inject("tarball")]);
  return folder;
}

/** Serves a folder's files and the mock agent until the test ends. */
export function serveApp(folder, policy) {
  return serveFetch(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/api/agent") return agentResponse(request, agent);
    if (pathname === "/favicon.ico") return new Response(null, { status: 204 });
    const file = join(folder, pathname === "/" ? "index.html" : pathname);
    const headers = { "content-type": TYPES[extname(file)], ...(policy && { "content-security-policy": policy }) };
    return readFile(file).then(
      (content) => new Response(content, { headers }),
      () => new Response(null, { status: 404 }),
    );
  });
}

/** Runs an app's own server until the test ends, and gives the address that it prints. */
export function start(folder, args, env) {
  const server = spawn(process.execPath, args, { cwd: folder, env: environment(env) });
  onTestFinished(() => void server.kill());
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += stripVTControlCharacters(String(chunk));
      const address = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(output);
      if (address) resolve(address[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("exit", () => reject(new Error(output)));
  });
}
