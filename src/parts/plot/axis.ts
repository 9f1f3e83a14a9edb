import type { Json } from "../../core/json.js";
import type { Translate } from "../../theme/translate.js";
import { cellNumber, cellText, isGap } from "../grid/cell.js";
import type { Dataset } from "../grid/dataset.js";
import { type Choice, NO_COLUMN } from "./choice.js";

/** Where each row stands along the axis that a chart is "by". */
export interface Axis {
  readonly type: "category" | "date" | "linear";
  /** A category's text, a number, or a time in epoch milliseconds. `undefined` for a row with no place. */
  readonly places: readonly (string | number | undefined)[];
  /** Whether times were moved to UTC. */
  readonly shifted: boolean;
}

export function categoryText(cell: Json, t: Translate): string {
  return isGap(cell) ? t("chartMissing") : cell === "" ? t("chartBlank") : cellText(cell);
}

const OFFSET = /(?<=:\d\d(?:\.\d+)?)\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)$/i;

/** The clock time as it is written, read as UTC so that the reader's time zone never moves it. */
function clockTime(text: string): number {
  const bare = text.replace(OFFSET, "").replace(" ", "T");
  return Date.parse(bare.includes("T") ? `${bare}Z` : bare);
}

function offsetOf(text: string): number {
  const [, sign = "+", hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(OFFSET.exec(text)?.[1] ?? "") ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

export function axisOf({ columns, rows }: Dataset, { by, type }: Choice, t: Translate): Axis {
  if (by === NO_COLUMN) return { type: "linear", places: rows.map((_, index) => index + 1), shifted: false };
  const column = columns[by];
  const cells = rows.map((row) => row[by] ?? null);
  if (column?.type === "date" && !column.numeric) {
    const texts = cells.map((cell) => (typeof cell === "string" ? cell.trim() : ""));
    const shifted = new Set(texts.filter(Boolean).map(offsetOf)).size > 1;
    return {
      type: "date",
      shifted,
      places: texts.map((text) => finite(clockTime(text) - (shifted ? offsetOf(text) : 0))),
    };
  }
  if (column?.type === "date" || (column?.type === "number" && (type === "line" || type === "scatter"))) {
    return { type: "linear", places: cells.map((cell) => finite(cellNumber(cell))), shifted: false };
  }
  return { type: "category", places: cells.map((cell) => categoryText(cell, t)), shifted: false };
}
