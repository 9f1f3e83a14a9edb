import { firstLabels } from "./first-labels.js";
import { laterLabels } from "./later-labels.js";

// A call marked pure, unlike a spread, lets a bundler drop it and keep the later labels out of the first load.
/** Every label in English, as a start for a translation. */
export const defaultLabels = /* @__PURE__ */ Object.assign({}, firstLabels, laterLabels);

/** A string with `{placeholders}` or, where it has a `{count}`, one for each plural form of the locale. */
export type Label = string | ({ readonly [Form in Intl.LDMLPluralRule]?: string } & { readonly other: string });

export type LabelName = keyof typeof defaultLabels;

/** Replacements for any of the strings that the widget shows or speaks. Plain JSON. */
export type Labels = { readonly [Name in LabelName]?: Label };
