import { FIRST_YEAR } from "./orders.js";

/** A year, half, quarter or month: 2025, 2025-H1, 2025-Q3 or 2025-07. */
export type Period = string;

export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

export function isPeriod(value: unknown): value is Period {
  return typeof value === "string" && /^\d{4}(-(H[12]|Q[1-4]|0[1-9]|1[0-2]))?$/.test(value);
}

/** Its first and last month, as in 2025-07. */
export function monthsOf(period: Period): { first: string; last: string } {
  const [year, part = "Y1"] = period.split("-");
  const length = { Y: 12, H: 6, Q: 3 }[part.charAt(0)] ?? 1;
  const last = Number(part.replace(/\D/, "")) * length;
  const month = (number: number): string => `${year}-${String(number).padStart(2, "0")}`;
  return { first: month(last - length + 1), last: month(last) };
}

export function periodLabel(period: Period): string {
  const [year, part] = period.split("-");
  return part ? `${MONTHS[Number(part) - 1] ?? part} ${year}` : period;
}

/** The same period a year earlier, where the order book reaches that far. */
export function yearBefore(period: Period): Period | undefined {
  const year = Number(period.slice(0, 4)) - 1;
  return year < FIRST_YEAR ? undefined : `${year}${period.slice(4)}`;
}
