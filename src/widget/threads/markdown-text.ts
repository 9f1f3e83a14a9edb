import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

const WEB_URL = /^(https?:\/\/|mailto:)/i;

/** Text that a Markdown reader shows as it is, with its line breaks. */
export function literal(text: string, lineBreak = " "): string {
  return text
    .replace(/[\\`*[\]<|~$]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&")
    .replace(/^([ \t]*)(>|#|[-+=](?![\d.]))/gm, "$1\\$2")
    .replace(/^([ \t]*\d+)([.)])(?=\s)/gm, "$1\\$2")
    .replace(/\r\n?|\n/g, lineBreak);
}

export function fenced(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** A link where the address is one for the web, and otherwise only its words. */
export function linked(words: string, url = ""): string {
  return WEB_URL.test(url) ? `[${literal(words)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)` : literal(words);
}

/**
 * An agent's Markdown, made as harmless in another viewer as it is in the chat: HTML stays text, an image becomes a
 * link, and a code block that was cut off is closed. `cite` gives the footnote for a source's id.
 */
export function harmless(markdown: string, cite: (id: string) => number | undefined): string {
  let written = "";
  let copied = 0;
  const visit = (node: Nodes): void => {
    const { start, end } = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    const source = markdown.slice(start, end);
    const unsafe = "url" in node && /^[^/?#]*:/.test(node.url) && !WEB_URL.test(node.url);
    let replacement: string | undefined;
    if (unsafe || (node.type === "html" && !/^<br\s*\/?>$/i.test(source))) {
      replacement = source.replace(/[\\<[`]/g, "\\$&");
    } else if (node.type === "image" || node.type === "imageReference") {
      replacement = node.type === "image" ? linked(node.alt || node.url, node.url) : literal(node.alt ?? "");
    } else if (node.type === "text") {
      replacement = source.replace(/\[\^([^\s[\]]+)\]/g, (whole, id: string) => (cite(id) ? `[^${cite(id)}]` : whole));
    }
    if (replacement === undefined) {
      if ("children" in node) node.children.forEach(visit);
      return;
    }
    written += markdown.slice(copied, start) + replacement;
    copied = end;
  };
  const tree = fromMarkdown(markdown);
  visit(tree);
  const last = tree.children.at(-1);
  const code = last?.type === "code" ? markdown.slice(last.position?.start.offset).trimEnd() : "";
  const fence = /^(`{3,}|~{3,})/.exec(code)?.[0];
  const cut = fence && !(code.includes("\n") && code.slice(code.lastIndexOf("\n")).trim().startsWith(fence));
  return (written + markdown.slice(copied)).trimEnd() + (cut ? `\n${fence}` : "");
}
