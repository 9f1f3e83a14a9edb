// npm run bench -- [row...] [--only contender,...] [--rounds 3]. A row is chosen by any part of its name.
import { execSync } from "node:child_process";
import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { chromium } from "playwright";
import { launchOptions } from "../../scripts/chromium.js";
import { serveContender } from "./apps.js";
import { Report } from "./report.js";
import { GROWTHS, ROWS } from "./rows.js";
import { openTab } from "./tab.js";

function refuse(problem) {
  console.error(problem);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, rounds: { type: "string", default: "3" } },
});
const rounds = Number(values.rounds);
const only = values.only?.split(",");
const everyone = [...new Set(ROWS.flatMap((row) => row.contenders))];
if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1.");
if (only?.some((name) => !everyone.includes(name))) refuse(`--only takes some of: ${everyone.join(",")}`);
if (positionals.some((word) => !ROWS.some(({ name }) => name.includes(word))))
  refuse(`The rows are: ${ROWS.map(({ name }) => name).join(" ")}`);
const rows = ROWS.filter(({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)));

execSync("node ../../scripts/install.js", { cwd: new URL(".", import.meta.url), stdio: ["ignore", 2, 2] });

const began = Date.now();
const load = loadavg()[0];
const browser = await chromium.launch(launchOptions());
const sites = new Map();
const warmTabs = new Map();
const report = new Report();

async function open(name) {
  if (!sites.has(name)) sites.set(name, await serveContender(name));
  return openTab(browser, sites.get(name).url);
}

async function playRound(row, name) {
  let fresh;
  const figures = await row.round({
    name,
    async newTab() {
      fresh = await open(name);
      return fresh;
    },
    async warmTab() {
      if (!warmTabs.has(name)) {
        warmTabs.set(name, await open(name));
        await warmTabs.get(name).play("warmUp");
      }
      return warmTabs.get(name);
    },
  });
  await fresh?.close();
  return figures;
}

try {
  for (let round = 1; round <= rounds; round++) {
    for (const row of rows.filter(({ once }) => round === 1 || !once)) {
      // Contenders take turns within a row, so that a slow spell of the machine falls on them all.
      for (const name of row.contenders.filter((each) => only?.includes(each) ?? true)) {
        process.stderr.write(`round ${round}, ${row.name}, ${name}: `);
        const figures = await playRound(row, name);
        console.error(...Object.values(figures).map((value) => value.toFixed(1)));
        report.add(row.table, name, figures);
      }
    }
  }
  console.log(`\n${cpus()[0].model}, ${availableParallelism()} cores, Chromium ${browser.version()}.`);
  console.log(
    `Load average ${load.toFixed(1)} at the start. ${rounds} round(s) in ${Math.round((Date.now() - began) / 1000)} s.`,
  );
  report.print(GROWTHS);
} finally {
  await browser.close();
  for (const site of sites.values()) site.close();
}
