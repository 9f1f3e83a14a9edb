import { isExactNumber, type Json } from "../../core/json.js";
import { cellInstant, cellNumber, cellText, isGap } from "./cell.js";
import { compareDigits } from "./compare.js";
import type { Dataset } from "./dataset.js";

export interface Sort {
  readonly column: number;
  readonly direction: "ascending" | "descending";
}

type Rows = Dataset["rows"];

/** A stable sort: numbers and dates by value, then text as the locale orders it. Gaps come last in both directions. */
export function sortRows({ columns, rows }: Dataset, { column, direction }: Sort, locale: string): Rows {
  const heading = columns[column];
  if (!heading) return rows;
  const sign = direction === "ascending" ? 1 : -1;
  const byTime = heading.type === "date" && !heading.numeric;
  const cells = rows.map((row): Json => row[column] ?? null);
  const keys = new Float64Array(rows.length);
  const valued: number[] = [];
  const worded = new Map<string, number[]>();
  const gaps: number[] = [];
  cells.forEach((cell, index) => {
    keys[index] = byTime ? cellInstant(cell) : cellNumber(cell);
    if (!Number.isNaN(keys[index])) valued.push(index);
    else if (cell === "" || isGap(cell)) gaps.push(index);
    else {
      const text = cellText(cell);
      const same = worded.get(text);
      if (same) same.push(index);
      else worded.set(text, [index]);
    }
  });

  const finer = byTime ? compareFractions : compareDigits;
  const rests = Float64Array.from(cells, roundedOff);
  const settle = (a: number, b: number): number => {
    const order = (rests[a] as number) - (rests[b] as number);
    return Number.isNaN(order) ? finer(cells[a] ?? null, cells[b] ?? null) : order;
  };
  valued.sort((a, b) => sign * ((keys[a] as number) - (keys[b] as number) || settle(a, b)));
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const texts = [...worded.keys()].sort((a, b) => sign * compare(a, b)).flatMap((text) => worded.get(text) ?? []);
  return (sign > 0 ? valued.concat(texts, gaps) : texts.concat(valued, gaps)).map((index) => rows[index] ?? []);
}

/** Databases keep microseconds and nanoseconds, which an instant drops. */
function compareFractions(left: Json, right: Json): number {
  if (left === right) return 0;
  const fraction = (cell: Json): number => Number(/\.\d+/.exec(cellText(cell))?.[0] ?? 0);
  return fraction(left) - fraction(right);
}

/** What a double loses of a long integer, else `NaN`. Neighbouring ids share a double, and this parts them cheaply. */
function roundedOff(cell: Json): number {
  const text = isExactNumber(cell) ? cell.$number : cell;
  if (typeof text !== "string" || !/^-?\d{16,30}$/.test(text)) return Number.NaN;
  return Number(BigInt(text) - BigInt(Number(text)));
}
