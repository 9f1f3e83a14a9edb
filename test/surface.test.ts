import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { entries } from "../scripts/entries.js";
import { dataParts } from "../src/theme/data-parts.js";
import { defaultLabels } from "../src/theme/labels.js";

const read = (path) => readFileSync(path, "utf8");
const under = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => ending.test(file))
    .map((file) => `${folder}/${file}`);
const matches = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, found]) => found))];

const tokens = matches(
  under("src", /\.css$/)
    .map(read)
    .join("\n"),
  /(--ap-[\w-]+)/g,
).sort();

function exportsOf(source) {
  const listed = matches(read(source), /^export (?:type )?\{([^}]+)\}/gm).flatMap((names) => names.split(","));
  const declared = matches(read(source), /^export (?:async )?(?:function|interface|type|const|class) (\w+)/gm);
  return [...listed, ...declared]
    .map((name) => name.trim().split(" ").at(-1))
    .filter(Boolean)
    .sort();
}

// Programs rely on each of these names. Adding one is `vitest -u`; a line that goes is a break.
test("the public names are those in surface.txt", async () => {
  const lines = [
    ...entries.flatMap(({ specifier, source }) => exportsOf(source).map((name) => `export ${specifier} ${name}`)),
    ...dataParts.map((name) => `data-part ${name}`).sort(),
    ...tokens.map((name) => `token ${name}`),
    ...Object.keys(defaultLabels)
      .map((name) => `label ${name}`)
      .sort(),
  ];
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("surface.txt");
});

test("the theming page names every data-part and token", () => {
  const page = read("docs/theming.md");
  expect(
    [...dataParts, ...tokens.filter((name) => !/series-[2-7]/.test(name))].filter(
      (name) => !page.includes(`\`${name}\``),
    ),
  ).toEqual([]);
});

test("no two areas define the same label, and each label is used", async () => {
  const files = under("src/theme/labels", /\.ts$/);
  const names = (await Promise.all(files.map((file) => import(resolve(file))))).flatMap((area) =>
    Object.keys(Object.values(area)[0]),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  const code = under("src", /\.tsx?$/)
    .filter((file) => !files.includes(file))
    .map(read)
    .join("\n");
  expect(names.filter((name) => !code.includes(`"${name}"`))).toEqual([]);
});
