import type { Json, JsonObject } from "../../../core/json.js";
import { createBudget, formLimits } from "./budget.js";
import { readValueRules, strings } from "./read-value-rules.js";
import { createResolver } from "./references.js";
import { isList, isRecord, type ReadPattern, type Schema } from "./schema.js";

const entries = (value: Json | undefined): [string, Json][] => (isRecord(value) ? Object.entries(value) : []);
const count = (value: Json | undefined): number | undefined => (typeof value === "number" ? value : undefined);

/** Reads drafts 7, 2019-09 and 2020-12. What cannot be checked here is left open, for the backend to check. */
export function readSchema(root: JsonObject, readPattern?: ReadPattern): Schema {
  const resolve = createResolver(root);
  const spend = createBudget(formLimits.subschemas);
  const known = new Map<Json, Schema>();
  const loosened = new Set<Schema>();
  let loosenings = 0;

  function read(source: Json | undefined): Schema {
    if (!isRecord(source)) {
      spend(1);
      return { never: source === false };
    }
    const seen = known.get(source);
    if (seen) {
      if (loosened.has(seen)) loosenings += 1;
      return seen;
    }
    const schema = readValueRules(source);
    spend(1 + (schema.choices?.length ?? 0) / 20);
    known.set(source, schema);
    const before = loosenings;
    Object.assign(schema, {
      pattern: pattern(source.pattern),
      ...objectRules(source),
      ...listRules(source),
      all: [...references(source), ...combinations(source, schema), ...conditions(source)],
      not: source.not == null ? undefined : exactly(source.not),
    });
    if (loosenings > before) loosened.add(schema);
    return schema;
  }

  const optional = (source: Json | undefined): Schema | undefined => (source == null ? undefined : read(source));

  /** Under `not`, `if` or `oneOf`, a rule that was left open would refuse good values. */
  function exactly(source: Json): Schema | undefined {
    const before = loosenings;
    const schema = read(source);
    return loosenings === before ? schema : undefined;
  }

  function pattern(source: Json | undefined): Schema["pattern"] {
    if (typeof source !== "string") return undefined;
    const compiled = readPattern?.(source);
    if (!compiled) loosenings += 1;
    spend((compiled?.size ?? source.length) / 100);
    return compiled;
  }

  function objectRules(source: JsonObject): Schema {
    const properties = new Map(entries(source.properties).map(([key, child]) => [key, read(child)]));
    const names = optional(source.propertyNames);
    const patterned = entries(source.patternProperties);
    if (patterned.length === 0) {
      return {
        properties,
        propertyNames: names,
        additionalProperties: optional(source.additionalProperties),
        unevaluatedProperties: optional(source.unevaluatedProperties),
      };
    }
    // Both validators would run these patterns on the browser's engine, so the nearest safe rule stands in.
    loosenings += 1;
    if (source.additionalProperties !== false) return { properties, propertyNames: names };
    const declared = [...properties.keys()].map((value) => ({ value }));
    const keys: Schema[] = patterned.map(([key]) => ({ pattern: pattern(key) }));
    if (declared.length > 0) keys.push({ choices: declared });
    return {
      properties,
      propertyNames: { union: { options: keys }, all: names && [names] },
      additionalProperties: { union: { options: patterned.map(([, child]) => read(child)) } },
    };
  }

  function listRules(source: JsonObject): Schema {
    const tuple = [source.prefixItems, source.items].find(isList);
    return {
      prefixItems: tuple?.map(read),
      items: optional(isList(source.items) ? source.additionalItems : source.items),
      unevaluatedItems: optional(source.unevaluatedItems),
      contains:
        source.contains == null
          ? undefined
          : { schema: read(source.contains), min: count(source.minContains), max: count(source.maxContains) },
    };
  }

  function references(source: JsonObject): Schema[] {
    return strings([source.$ref ?? null, source.$recursiveRef ?? null, source.$dynamicRef ?? null]).map((name) => {
      const target = resolve(name);
      if (target === undefined) loosenings += 1;
      return read(target);
    });
  }

  function combinations({ allOf, anyOf, oneOf }: JsonObject, { types = [] }: Schema): Schema[] {
    const all = isList(allOf) ? allOf.map(read) : [];
    if (isList(anyOf) && anyOf.length > 0) all.push({ union: { options: anyOf.map(read) } });
    if (isList(oneOf) && oneOf.length > 0) {
      const before = loosenings;
      const options = oneOf.map(read);
      all.push({ union: { options, exclusive: loosenings === before } });
    }
    if (types.filter((type) => type !== "null").length > 1) {
      all.push({ union: { options: types.map((type) => ({ types: [type] })) } });
    }
    return all;
  }

  function conditions(source: JsonObject): Schema[] {
    const dependent = [source.dependencies, source.dependentRequired, source.dependentSchemas].flatMap(entries);
    const all: Schema[] = dependent.map(([key, rule]) => {
      spend(1);
      const met = isList(rule) ? { required: [...new Set(strings(rule))] } : read(rule);
      return { condition: { test: { types: ["object"], required: [key] }, met } };
    });
    const test = source.if == null ? undefined : exactly(source.if);
    if (test) all.push({ condition: { test, met: optional(source.then), unmet: optional(source.else) } });
    return all;
  }

  return read(root);
}
