import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { visit } from "./support/chromium.js";
import { install, serveApp } from "./support/host.js";
import { checkout, run } from "./support/run.js";

let app: string;

beforeAll(async () => {
  app = await install("react-18");
});

test("React 18 in StrictMode, with Tailwind 3's reset, hydrates a drawer and takes a full turn with no warning", async () => {
  // React's development build is the one that warns.
  await run(app, ["node", "node_modules/vite/bin/vite.js", "build"], { NODE_ENV: "development" });
  await run(app, ["node", "prerender.js"]);
  const { page, see, fullTurn, followsScheme, problems } = await visit(await serveApp(join(app, "dist")));
  expect(await page.evaluate(() => getComputedStyle(document.body).margin)).toBe("0px");
  await see("[data-part=chart] .legendtext", "Returns");
  await followsScheme();
  await fullTurn();
  await page.keyboard.press("Escape");
  await see("[data-part=launcher][data-state=closed]:focus");
  expect(problems).toEqual([]);
});

test("the declarations type-check against React 18's", async () => {
  expect(await run(checkout, ["npm", "exec", "--no", "--", "tsc", "--project", app])).toBe("");
});
