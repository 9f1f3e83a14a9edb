import type { TracePart } from "../../core/parts.js";

export interface Row {
  readonly part: TracePart;
  readonly depth: number;
}

/** The items of a trace from top to bottom, each under its step. An orphan, or a cycle of parents, stands at the top level. */
export function traceRows(parts: readonly TracePart[]): Row[] {
  const ids = new Set(parts.map(({ id }) => id));
  const children = new Map<string | undefined, TracePart[]>();
  for (const part of parts) {
    const parentId = part.kind !== "draft" && ids.has(part.parentId ?? "") ? part.parentId : undefined;
    const siblings = children.get(parentId) ?? [];
    siblings.push(part);
    children.set(parentId, siblings);
  }
  const rows: Row[] = [];
  const placed = new Set<TracePart>();
  const stack = [...(children.get(undefined) ?? []), ...parts].reverse().map((part) => ({ part, depth: 0 }));
  for (let row = stack.pop(); row; row = stack.pop()) {
    if (placed.has(row.part)) continue;
    placed.add(row.part);
    rows.push(row);
    for (const part of children.get(row.part.id)?.toReversed() ?? []) stack.push({ part, depth: row.depth + 1 });
  }
  return rows;
}
