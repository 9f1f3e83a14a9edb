import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { drive, recordViolations } from "./support/driver.js";
import { install, serveApp } from "./support/host.js";

function findFirefox() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ["firefox", "firefox-esr"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.FIREFOX_PATH || onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Firefox was not found. Install it, or name it in FIREFOX_PATH.");
  return found;
}

test("in Firefox, the element takes a full turn under default-src 'self'", async () => {
  const executablePath = findFirefox();
  const app = await install("html");
  const saved = join(app, "downloads");
  await mkdir(saved);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1000, height: 800 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": saved,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.evaluateOnNewDocument(recordViolations);
  await page.goto(await serveApp(app, "default-src 'self'"));

  const { see, fullTurn, followsScheme } = drive(page, async (click) => {
    await click();
    const read = async () => {
      const [name] = await readdir(saved);
      return name && !name.endsWith(".part") && { name, text: await readFile(join(saved, name), "utf8") };
    };
    await expect.poll(async () => (await read())?.text).toBeTruthy();
    return read();
  });
  await see("[data-part=composer]");
  await followsScheme();
  await fullTurn();
  expect(problems).toEqual([]);
});
