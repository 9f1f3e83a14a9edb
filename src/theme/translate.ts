import { firstLabels } from "./first-labels.js";
import type { Label, LabelName, Labels } from "./labels.js";

let english: Labels = firstLabels;

/** Fetches the labels that are not in the first load, and gives them all. */
export async function loadLabels(): Promise<Labels> {
  const { laterLabels } = await import("./later-labels.js");
  english = { ...firstLabels, ...laterLabels };
  return english;
}

/** Gives a label's text, with each `{name}` filled from `values`. A `count` picks the plural form. */
export type Translate = (name: LabelName, values?: Readonly<Record<string, string | number>>) => string;

export function createTranslate(labels: Labels, locale: string): Translate {
  let plurals: Intl.PluralRules | undefined;
  let numbers: Intl.NumberFormat | undefined;
  const form = (label: Label, count: number): string => {
    if (typeof label === "string") return label;
    plurals ??= new Intl.PluralRules(locale);
    return label[plurals.select(count)] ?? label.other;
  };
  return (name, values = {}) =>
    form(labels[name] ?? english[name] ?? name, Number(values.count)).replace(/\{(\w+)\}/g, (whole, key: string) => {
      const value = values[key];
      if (typeof value !== "number") return value ?? whole;
      numbers ??= new Intl.NumberFormat(locale);
      return numbers.format(value);
    });
}
