import { expect, test } from "vitest";
import { visit } from "./support/chromium.js";
import { install, start } from "./support/host.js";
import { run } from "./support/run.js";

const NEXT = "node_modules/next/dist/bin/next";

test("Next.js renders a chart message on the server, hydrates it cleanly and takes a full turn", async () => {
  const app = await install("next");
  await run(app, ["node", NEXT, "build"]);
  const url = await start(app, [NEXT, "start", "--hostname", "127.0.0.1", "--port", "0"]);

  const html = await (await fetch(url)).text();
  expect(html).toMatch(/<em[^>]*>server component<\/em>/);
  expect(html).toMatch(/<strong[^>]*>last year<\/strong>/);
  expect(html).toContain("ap-pending-figure");

  const { see, fullTurn, followsScheme, followsDirection, problems } = await visit(url);
  await see("[data-part=chart] .legendtext", "Returns");
  await followsScheme();
  await fullTurn();
  await followsDirection();
  expect(problems).toEqual([]);
}, 560_000);
