import type { AlignType, Nodes, Table as TableNode, TableRow } from "mdast";
import { type ComponentType, memo, type ReactNode, useMemo } from "react";
import { useUi } from "../../ui/scope.js";
import { useStableJson } from "../../ui/stable.js";
import { Groups, inOrder } from "./groups.js";

/** Draws one row. It is passed in, since the file that draws it imports this one. */
export type RowView = ComponentType<{ node: TableRow; align: readonly AlignType[]; head?: boolean }>;

const NUMBER = /^[-+−(~≈]?\p{Sc}?[-−]?\d[\d.,' ]*(%|pp|[kKMBx×]|\p{Sc})?\)?$/u;
const MISSING = /^([-–—]|n\/a|null|nan)?$/i;
/** How many rows decide whether a column holds numbers. */
const SAMPLE = 8;

export function textOf(node: Nodes | undefined): string {
  if (node && "children" in node) return node.children.map(textOf).join("");
  return node?.type === "text" || node?.type === "inlineCode" ? node.value : "";
}

function holdsNumbers(rows: readonly TableRow[], column: number): boolean {
  const cells = rows.map((row) => textOf(row.children[column])).filter((cell) => !MISSING.test(cell));
  return cells.length > 0 && cells.every((cell) => NUMBER.test(cell));
}

interface Shared {
  readonly Row: RowView;
  readonly align: readonly AlignType[];
}

const drawRows = (rows: readonly TableRow[], { Row, align }: Shared): ReactNode => (
  <tbody>
    {inOrder(rows, (row) => (
      <Row node={row} align={align} />
    ))}
  </tbody>
);

export const Table = memo(function Table({ node, Row }: { node: TableNode; Row: RowView }): ReactNode {
  const { t } = useUi();
  const head = node.children[0];
  const rows = node.children.slice(1);
  const sample = rows.slice(0, SAMPLE);
  const align = useStableJson(
    (node.align ?? []).map((given, at) => given ?? (at > 0 && holdsNumbers(sample, at) ? "right" : null)),
  );
  const shared = useMemo(() => ({ Row, align }), [Row, align]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it scrolls, and is not a form
    <div className="ap-markdown-scroll" dir="auto" role="group" aria-label={t("tableName")} tabIndex={0}>
      <table className="ap-markdown-table">
        <thead>{head && <Row node={head} align={align} head />}</thead>
        <Groups items={rows} shared={shared} draw={drawRows} />
      </table>
    </div>
  );
});
