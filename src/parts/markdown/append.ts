import type { Nodes, RootContent } from "mdast";
import { endOf } from "./nodes.js";

/** The blocks through which the last words of a text are reached. Inside emphasis or a link, more may be in play. */
const BLOCK = /^(list|listItem|blockquote|paragraph|heading|table|tableRow|tableCell)$/;
/** Whole words, and punctuation only at their ends: nothing that could start a mark, a link or a block. */
const WORDS = /^(?!.*www)(?: +[\p{L}\p{N}]+[,.;]?)+ *$/iu;

function grow<Node extends Nodes>(nodes: readonly Node[], end: number, word: string, more: string): Node[] | undefined {
  const last = nodes.at(-1);
  if (last?.type === "text") {
    if (!last.position || endOf(last) !== end || !last.value.endsWith(word)) return undefined;
    const position = { ...last.position, end: { ...last.position.end, offset: end + more.length } };
    return nodes.with(-1, { ...last, value: last.value + more, position });
  }
  const children = last && "children" in last && BLOCK.test(last.type) && grow<Nodes>(last.children, end, word, more);
  return children ? nodes.with(-1, { ...last, children }) : undefined;
}

/**
 * The blocks of `source + added`, given those of `source`, where plain words are added to plain words. Most updates
 * are of that kind, and need no parser. For any other, there is no result.
 */
export function appendWords(blocks: readonly RootContent[], source: string, added: string): RootContent[] | undefined {
  const end = source.trimEnd().length;
  const from = source.lastIndexOf(" ", end - 1);
  if (from < 0 || !WORDS.test(source.slice(from) + added)) return undefined;
  return grow(blocks, end, source.slice(from, end), (source.slice(end) + added).trimEnd());
}
