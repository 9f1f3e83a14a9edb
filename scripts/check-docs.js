// Type-checks each ts and tsx example in the README and the docs as a module of its own, and follows their local links.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const OUT = ".doc-examples";
const pages = ["README.md", ...readdirSync("docs", { recursive: true }).map((file) => join("docs", file))].filter(
  (file) => file.endsWith(".md"),
);

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT);
const broken = [];
let count = 0;
for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(tsx?)\n(.*?)^```$/gms)) {
    // Padded, so that an error's line number is that of the page.
    const padding = text.slice(0, index).replace(/[^\n]/g, "");
    writeFileSync(join(OUT, `${page.replace(/\W/g, "-")}-${++count}.${language}`), `${padding}\n${code}export {};\n`);
  }
  for (const [, target] of text.replace(/```.*?```|`[^`\n]*`/gs, "").matchAll(/\]\(([^):#]+)(?:#[^)]*)?\)/g)) {
    if (!existsSync(join(dirname(page), target))) broken.push(`${page} links to ${target}, which does not exist.`);
  }
}
writeFileSync(
  join(OUT, "tsconfig.json"),
  JSON.stringify({ extends: "../tsconfig.json", include: ["*", "../src/**/*.d.ts"] }),
);
const { status } = spawnSync(`npx tsc -p ${OUT}`, { shell: true, stdio: "inherit" });
rmSync(OUT, { recursive: true });

console.log([...broken, `Checked ${count} examples in ${pages.length} pages.`].join("\n"));
process.exitCode = status !== 0 || broken.length > 0 ? 1 : 0;
