import { valueText } from "../../core/json.js";
import type { Message } from "../../core/message.js";
import { isKind, isRequest, type Part, type RequestPart, wireId } from "../../core/parts.js";
import { messageFlow, messageSources, type TraceBlock } from "../../core/selectors.js";
import { figureRows } from "../../parts/chart/figure-rows.js";
import { readFigure } from "../../parts/chart/read-figure.js";
import { cellText } from "../../parts/grid/cell.js";
import { toDataset } from "../../parts/grid/dataset.js";
import { describeNotice } from "../../parts/notice/notice.js";
import type { Translate } from "../../theme/translate.js";
import { fenced, harmless, linked, literal } from "./markdown-text.js";

/** A longer table belongs in a CSV file, and the export says how much it leaves out. */
const MAX_ROWS = 1000;

const DECISIONS = { approve: "exportApproved", reject: "exportRejected", cancel: "exportCancelled" } as const;

type Block = string | false | undefined;

const heading = (title: string | undefined): Block => title?.trim() && `**${literal(title.trim())}**`;

function table(given: Parameters<typeof toDataset>[0] & { totalRows?: number }, t: Translate): Block[] {
  const { columns, rows } = toDataset({ columns: given.columns, rows: given.rows?.slice(0, MAX_ROWS) });
  if (columns.length === 0) return [];
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const count = Math.max(given.totalRows ?? 0, given.rows?.length ?? 0) - rows.length;
  const lines = [
    line(columns.map(({ name }) => literal(name))),
    line(columns.map(({ type }) => (type === "number" ? "---:" : "---"))),
    ...rows.map((row) => line(row.map((cell) => literal(cellText(cell), "<br>")))),
  ];
  return [lines.join("\n"), count > 0 && `*${t("exportRowsLeftOut", { count })}*`];
}

function request(part: RequestPart, t: Translate): Block[] {
  const { answer } = part;
  const name =
    part.kind === "action" ? part.name : (part.title ?? (part.kind === "approval" ? part.tool : part.connection));
  const values =
    part.kind === "action" ? part.input : part.kind === "approval" ? (answer?.values ?? part.values) : null;
  const outcome = t(answer ? DECISIONS[answer.decision] : "exportUnanswered");
  return [
    [heading(name), outcome, literal(answer?.reason ?? "")].filter(Boolean).join(" · "),
    values != null && fenced(valueText(values, 2), "json"),
  ];
}

function element(part: Part, t: Translate): Block[] {
  if (isRequest(part)) return request(part, t);
  if (isKind(part, "file")) return [`${t("fileName")}: ${linked(part.name ?? part.mediaType ?? "", part.url)}`];
  if (isKind(part, "notice")) return [`> ${literal(describeNotice(part, t))}`];
  if (!isKind(part, "table", "chart", "graph")) return [];
  const about = [heading(part.title), literal(part.description ?? "")];
  if (part.kind === "table") return [...about, ...table(part, t), part.query && fenced(part.query, "sql")];
  if (part.kind === "chart") return [...about, ...table(figureRows(readFigure(part.figure ?? null, t).figure, t), t)];
  return [...about, ...[part.nodes, part.edges].flatMap((rows) => table({ rows: rows as never }, t))];
}

function working({ title, parts }: TraceBlock, prose: (text: string) => string, t: Translate): Block[] {
  const steps = parts.flatMap((part) => (part.kind === "step" && part.title ? `- ${literal(part.title)}` : []));
  const draft = parts.find((part) => part.kind === "draft");
  return [
    steps.length > 0 && heading(title),
    steps.join("\n"),
    ...(draft?.text ? [heading(draft.title ?? t("exportDraft")), prose(draft.text)] : []),
  ];
}

function turn(message: Message, citedBefore: number, t: Translate): Block[] {
  const user = message.role === "user";
  const found = messageSources(message);
  const numbers = new Map(found.map((source, index) => [wireId(source), citedBefore + index + 1]));
  const prose = (text: string): string => (user ? literal(text, "  \n") : harmless(text, (id) => numbers.get(id)));
  const notes = found.map(({ title, url, items, id }, index) => {
    const [item] = items ?? [];
    return `[^${citedBefore + index + 1}]: ${linked(title ?? item?.title ?? url ?? id, url ?? item?.url)}`;
  });
  return [
    `## ${t(user ? "exportUser" : "exportAssistant")}`,
    ...messageFlow(message).flatMap(({ part, trace }) => {
      if (trace) return working(trace, prose, t);
      return isKind(part, "text") ? prose(part.text) : element(part, t);
    }),
    !/^(done|waiting)$/.test(message.status ?? "done") && `*${t("exportIncomplete")}*`,
    notes.join("\n"),
  ];
}

/** One branch of a thread as a Markdown document. */
export function threadMarkdown(title: string, messages: readonly Message[], t: Translate): string {
  let cited = 0;
  const blocks = messages.flatMap((message) => {
    const own = turn(message, cited, t);
    cited += messageSources(message).length;
    return own;
  });
  return `${[`# ${literal(title)}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
