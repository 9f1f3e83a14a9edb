import { isKind, type Json, type Part } from "agentpane/core";

type Series = { name?: string; x?: Json[]; y?: Json[] };

/** For a protocol with no charts: a chart's figures as a table. Any other part is given back as it is. */
export function chartAsTable(part: Part): Part {
  if (!isKind(part, "chart")) return part;
  const series = (part.figure?.data ?? []) as Series[];
  const names = [...new Set(series.flatMap(({ x = [] }) => x))];
  const rows = names.map((name) => [name, ...series.map(({ x = [], y = [] }) => y[x.indexOf(name)] ?? null)]);
  return {
    id: part.id,
    kind: "table",
    title: part.title,
    columns: ["Name", ...series.map(({ name }) => name ?? "Value")],
    rows,
  };
}
