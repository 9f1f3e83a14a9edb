import { readFile } from "node:fs/promises";
import { chromium } from "playwright";
import { onTestFinished } from "vitest";
import { launchOptions } from "../../../scripts/chromium.js";
import { drive, recordViolations } from "./driver.js";

/** Opens a page with every other origin blocked. `problems` gathers errors, warnings, violations and blocked requests. */
export async function visit(url) {
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 } });
  const problems = [];
  const requests = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /^(error|warning)$/.test(message.type()) && problems.push(message.text()));
  page.on("request", (request) => requests.push(new URL(request.url()).pathname));
  await page.route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => {
      problems.push(`A request to ${route.request().url()}`);
      return route.abort();
    },
  );
  page.setDefaultTimeout(120_000);
  await page.addInitScript(recordViolations);
  await page.goto(url);
  const download = async (click) => {
    const [file] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  };
  return { page, problems, requests, ...drive(page, download) };
}
