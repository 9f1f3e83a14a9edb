import { compact, isExactNumber, type Json } from "../../../core/json.js";
import { formats } from "./formats.js";
import { isList, type Schema } from "./schema.js";

/** A draft 2019-09 schema, with two notes that validators ignore and that say what an error means. */
export interface Rule {
  /** The reference of the schema that this was written from. */
  readonly origin?: string;
  /** What a failure here is called, in place of the keyword. */
  readonly means?: string;
  readonly [keyword: string]: unknown;
}

/** A schema written so that both validators find the same faults in the same places. */
export interface Rulebook {
  /** Keyed by reference, `#/definitions/N`, in the order of N. */
  readonly rules: Readonly<Record<string, Rule>>;
  readonly references: ReadonlyMap<Schema, string>;
  readonly schemas: ReadonlyMap<string, Schema>;
  /** Patterns are among these, since a format is the one test of text that both validators let a caller supply. */
  readonly formats: Readonly<Record<string, (text: string) => boolean>>;
}

/** One rule that a value failed. */
export interface Breach {
  readonly path: readonly string[];
  readonly keyword: string;
  readonly rule: Rule;
}

/** A validator, set up for one rulebook. */
export type Engine = (reference: string, data: unknown) => Breach[];

const approximated = new WeakMap<object, unknown>();

/** A value with each exact number as the nearest finite double, which is all that validators know. */
export function approximate(value: Json): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isExactNumber(value)) return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, Number(value.$number))) || 0;
  const data =
    approximated.get(value) ??
    (isList(value)
      ? value.map(approximate)
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, approximate(item)])));
  approximated.set(value, data);
  return data;
}

export function writeRulebook(root: Schema): Rulebook {
  const references = new Map<Schema, string>();
  const tests: Record<string, (text: string) => boolean> = {};
  const link = (schema: Schema): Rule => {
    if (!references.has(schema)) references.set(schema, `#/definitions/${references.size}`);
    return { $ref: references.get(schema) };
  };

  const write = (schema: Schema, origin: string): Rule => {
    const refuse = (means: string): Rule => ({ not: {}, origin, means });
    // One fault in place of those from every branch, which the validators report each in its own way.
    const whole = (rule: Rule, means: string): Rule => ({ if: rule, else: refuse(means) });
    const textTest = (means: string, test: (text: string) => boolean): Rule => {
      const format = `agentpane:${means}${origin}`;
      tests[format] = test;
      return { format, origin, means };
    };
    if (schema.never) return refuse("never");

    const { union, condition, contains, prefixItems, items, properties } = schema;
    const allOf = [
      ...(schema.all ?? []).map(link),
      schema.format && textTest("format", formats[schema.format]),
      schema.pattern && textTest("pattern", schema.pattern.test),
      union && whole({ [union.exclusive ? "oneOf" : "anyOf"]: union.options.map(link) }, "union"),
      contains &&
        whole(
          compact({ contains: link(contains.schema), minContains: contains.min, maxContains: contains.max }),
          "not",
        ),
    ].filter(Boolean);
    return compact({
      origin,
      ...(approximate(schema.bounds ?? {}) as Rule),
      type: schema.types,
      enum: schema.choices?.map(({ value }) => approximate(value)),
      required: schema.required,
      properties: properties && Object.fromEntries([...properties].map(([key, child]) => [key, link(child)])),
      additionalProperties: schema.additionalProperties && link(schema.additionalProperties),
      unevaluatedProperties: schema.unevaluatedProperties && link(schema.unevaluatedProperties),
      propertyNames: schema.propertyNames && whole(link(schema.propertyNames), "propertyNames"),
      items: prefixItems?.length ? prefixItems.map(link) : items && link(items),
      additionalItems: prefixItems?.length ? items && link(items) : undefined,
      unevaluatedItems: schema.unevaluatedItems && link(schema.unevaluatedItems),
      uniqueItems: schema.uniqueItems || undefined,
      not: schema.not && link(schema.not),
      if: condition && link(condition.test),
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
      then: condition?.met && link(condition.met),
      else: condition?.unmet && link(condition.unmet),
      allOf: allOf.length > 0 ? allOf : undefined,
    });
  };

  link(root);
  const rules: Record<string, Rule> = {};
  const schemas = new Map<string, Schema>();
  // Writing a rule links further schemas, which this loop then reaches.
  for (const [schema, reference] of references) {
    rules[reference] = write(schema, reference);
    schemas.set(reference, schema);
  }
  return { rules, references, schemas, formats: tests };
}
