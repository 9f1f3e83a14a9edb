import { cellText } from "./cell.js";
import type { Dataset } from "./dataset.js";

/** In a larger table, evenly spaced rows stand for the rest. */
const CELLS_READ = 400_000;
const CANDIDATES = 4;
const LONGEST = 160;
const PADDING = 24;
const SORT_MARK = 18;

/** One line of a cell. What it leaves out is shown under the grid when the cell has focus. */
export function cellLine(text: string): string {
  return (text.length > LONGEST ? `${text.slice(0, LONGEST).replace(/\p{Cs}$/u, "")}…` : text).replace(
    /\r\n?|\n/g,
    " ↵ ",
  );
}

/** Longer fractions are rare, and lining them up would push the rest of their column far from its heading. */
const SHORT_DECIMAL = /^-?\d+(?:\.(\d{1,4}))?$/;

/** What a number lacks of `places` decimals. It takes room unseen, so that points line up and no digit is added. */
export function decimalFiller(text: string, places: number): string {
  const match = places > 0 && SHORT_DECIMAL.exec(text);
  return match ? (match[1] ? "" : ".") + "0".repeat(Math.max(0, places - (match[1]?.length ?? 0))) : "";
}

function sampleStep({ rows, columns }: Dataset): number {
  return Math.ceil((rows.length * columns.length) / CELLS_READ) || 1;
}

/** For each column, the decimals that its numbers are lined up on. */
export function decimalPlaces(dataset: Dataset): number[] {
  const step = sampleStep(dataset);
  return dataset.columns.map(({ type }, column) => {
    let places = 0;
    for (let at = 0; type === "number" && at < dataset.rows.length; at += step) {
      const text = cellText(dataset.rows[at]?.[column] ?? null);
      places = Math.max(places, SHORT_DECIMAL.exec(text)?.[1]?.length ?? 0);
    }
    return places;
  });
}

/** The longest few cells of a column: the one with most characters is not always the widest. */
function longest({ rows }: Dataset, column: number, step: number, places: number): string[] {
  const texts: string[] = [];
  for (let at = rows.length - 1; at >= 0; at -= step) {
    const written = cellText(rows[at]?.[column] ?? null);
    const text = written + decimalFiller(written, places);
    if (text.length <= (texts[CANDIDATES - 1]?.length ?? 0)) continue;
    texts.push(text);
    texts.sort((a, b) => b.length - a.length).splice(CANDIDATES);
  }
  return texts;
}

/** Widths in pixels, fixed up front so that columns hold still while rows come and go. Only prose is cut short. */
export function columnWidths(
  dataset: Dataset,
  names: readonly string[],
  places: readonly number[],
  size: number,
  family: string,
): number[] {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = `500 ${size}px ${family}`;
  // A canvas cannot set tabular figures, which are about as wide as a zero.
  const measure = (text: string): number =>
    (context?.measureText(cellLine(text).replace(/[\d-]/g, "0")).width ?? 0) * 1.04;
  const step = sampleStep(dataset);
  return dataset.columns.map(({ type }, column) => {
    const most = size * (type === "text" || type === "nested" ? 24 : 48);
    const head = Math.min(size * 18, measure(names[column] ?? "")) + SORT_MARK;
    return (
      Math.ceil(Math.min(most, Math.max(head, ...longest(dataset, column, step, places[column] ?? 0).map(measure)))) +
      PADDING
    );
  });
}
