import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);

export const manifest = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** Each import that the package offers, with the file that it is built from. */
export const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([subpath, target]) => {
    const name = target.types.slice("./dist/".length, -".d.ts".length);
    return { specifier: `agentpane${subpath.slice(1)}`, name, source: fileURLToPath(new URL(`src/${name}.ts`, root)) };
  });

export const stylesheet = fileURLToPath(new URL("src/styles.css", root));

/** Lets the playground, stories and tests import the package by name, with no build. */
export const sourceAliases = [
  { find: /^agentpane\/styles\.css/, replacement: stylesheet },
  ...entries.map(({ specifier, source }) => ({ find: new RegExp(`^${specifier}$`), replacement: source })),
];
