import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { createTranslate } from "../../src/theme/translate.js";
import { threadMarkdown } from "../../src/widget/threads/markdown.js";
import { harmless, literal } from "../../src/widget/threads/markdown-text.js";
import { end, part, play, text } from "../support/events.js";

const t = createTranslate({}, "en");
const leaves = (node) => (node.children ? node.children.flatMap(leaves) : [node]);

test("a title, a cell or a user's words read back as the same text", () => {
  const words = fc.string({ unit: fc.constantFrom(..."a1 *_`[]()<>!#-+=.|~$&;\\") }).map((given) => given.trim());
  const property = fc.property(words, (given) => {
    const read = leaves(fromMarkdown(literal(given)));
    expect(read.map(({ type, value }) => (type === "text" ? value : `{${type}}`)).join("")).toBe(given);
  });
  fc.assert(property, { seed: 5, numRuns: 600 });
});

test("an answer's HTML, images and script links come out harmless, and its code as it was", () => {
  const answer =
    "A List<Order> ![trend](https://img.invalid/t.png) [x](javascript:go()) `<b>[^q]` [^q]\n\n```sql\nselect 1 <";
  expect(harmless(answer, () => 3)).toBe(
    "A List\\<Order> [trend](<https://img.invalid/t.png>) \\[x](javascript:go()) `<b>[^q]` [^3]\n\n```sql\nselect 1 <\n```",
  );
});

test("two answers that use one source id get a footnote each", () => {
  const answer = (title) => play([part("source", { id: "s", title }), text("So [^s]"), end()]);
  expect(threadMarkdown("T", [answer("One"), answer("Two")], t)).toBe(
    "# T\n\n## Agent\n\nSo [^1]\n\n[^1]: One\n\n## Agent\n\nSo [^2]\n\n[^2]: Two\n",
  );
});

test("a long table says how many rows are left out, and a cut answer that it is incomplete", () => {
  const rows = Array(1200).fill(["a|b\r\nc"]);
  const file = threadMarkdown("T", [play([part("table", { rows }), end({ outcome: "disconnected" })])], t);
  expect(file).toContain("| a\\|b<br>c |\n\n*200 more rows are left out.*\n\n*This answer is incomplete.*");
});
