import type { Definition, FootnoteDefinition, Nodes } from "mdast";
import type { Mark } from "./nodes.js";
import { labelKey } from "./parse.js";

/** A node that matters outside its own block. */
export type Reference = Definition | FootnoteDefinition | Mark;

export function findReferences(nodes: readonly Nodes[], found: Reference[] = []): Reference[] {
  for (const node of nodes) {
    if (node.type === "definition" || node.type === "footnoteDefinition" || node.type === "mark") found.push(node);
    if ("children" in node) findReferences(node.children, found);
  }
  return found;
}

export interface References {
  readonly links: ReadonlyMap<string, Definition>;
  /** In the order of their first mention, then those that nothing mentions. */
  readonly footnotes: ReadonlyMap<string, { readonly number: number; readonly node: FootnoteDefinition }>;
}

/** Where a label is defined twice, the first counts. */
export function indexReferences(references: readonly Reference[]): References {
  const links = new Map<string, Definition>();
  const notes = new Map<string, FootnoteDefinition>();
  for (const node of references.toReversed()) {
    if (node.type === "definition") links.set(labelKey(node.identifier), node);
    if (node.type === "footnoteDefinition") notes.set(labelKey(node.identifier), node);
  }
  const footnotes = new Map<string, { number: number; node: FootnoteDefinition }>();
  if (notes.size === 0) return { links, footnotes };
  const mentions = references.flatMap((node) => (node.type === "mark" ? [labelKey(node.value)] : []));
  for (const key of [...mentions, ...[...notes.keys()].reverse()]) {
    const node = notes.get(key);
    if (node && !footnotes.has(key)) footnotes.set(key, { number: footnotes.size + 1, node });
  }
  return { links, footnotes };
}
