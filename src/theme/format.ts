/** Writes the widget's own figures for a locale. An agent's values never pass through here. */
export interface Format {
  count(count: number): string;
  duration(milliseconds: number): string;
  size(bytes: number): string;
  /** `unit` is an ISO 4217 code, or any other word. */
  cost(amount: number, unit: string): string;
  time(epochMilliseconds: number): string;
}

const SIZE_UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"] as const;

export function createFormat(locale: string): Format {
  const formats = new Map<string, Intl.NumberFormat>();
  const number = (value: number, options: Intl.NumberFormatOptions): string => {
    const key = JSON.stringify(options);
    const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
    formats.set(key, format);
    return format.format(value);
  };
  const measure = (value: number, unit: string, unitDisplay: "narrow" | "short" | "long" = "narrow"): string =>
    number(value, { style: "unit", unit, unitDisplay, maximumFractionDigits: value < 10 ? 1 : 0 });

  return {
    count: (count) => number(count, {}),
    duration(milliseconds) {
      const seconds = Math.round(milliseconds / 1000);
      if (seconds < 60) return measure(Math.max(100, milliseconds) / 1000, "second");
      if (seconds < 3600) return `${measure(Math.floor(seconds / 60), "minute")} ${measure(seconds % 60, "second")}`;
      return `${measure(Math.floor(seconds / 3600), "hour")} ${measure(Math.floor(seconds / 60) % 60, "minute")}`;
    },
    size(bytes) {
      const step = Math.max(0, Math.min(3, Math.floor(Math.log10(bytes || 1) / 3)));
      return measure(bytes / 1000 ** step, SIZE_UNITS[step] ?? "byte", step ? "short" : "long");
    },
    cost(amount, unit) {
      const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 3 } : {};
      if (!/^[A-Z]{3}$/.test(unit)) return `${number(amount, digits)} ${unit}`;
      return number(amount, { style: "currency", currency: unit, ...digits });
    },
    time: (at) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  };
}
