import type { Json } from "../../../core/json.js";
import { type Bound, type Choice, type Schema, type Type, typeOf } from "../schema/schema.js";
import { BLANK } from "./draft.js";
import type { Pass } from "./field.js";

/** Every schema that applies to one value, nearest first. */
export type Parts = readonly Schema[];

export function gather(schemas: readonly Schema[], value: Json | undefined, pass: Pass): Parts {
  const parts = new Set(schemas);
  for (const { all = [], condition, properties, choices } of parts) {
    pass.spend(1 + (all.length + (properties?.size ?? 0) + (choices?.length ?? 0)) / 20);
    for (const other of all) parts.add(other);
    const branch = condition && (pass.check(condition.test, value ?? {}).length ? condition.unmet : condition.met);
    if (branch) parts.add(branch);
  }
  return [...parts];
}

export function first<Key extends keyof Schema>(parts: Parts, key: Key): Schema[Key] | undefined {
  return parts.find((part) => part[key] !== undefined)?.[key];
}

export function boundOf(parts: Parts, name: Bound): number | undefined {
  return parts.map((part) => part.bounds?.[name]).find((bound) => typeof bound === "number");
}

/** The types that every part allows, with integers among numbers. Nothing, if any type will do. */
export function typesOf(parts: Parts): Type[] | undefined {
  const [head, ...rest] = parts.flatMap(({ types, choices }) => {
    const named = types ?? choices?.map(({ value }) => typeOf(value));
    return named ? [new Set(named.map((type) => (type === "integer" ? "number" : type)))] : [];
  });
  if (head) return [...head].filter((type) => rest.every((types) => types.has(type)));
  if (parts.some((part) => part.properties?.size || part.additionalProperties)) return ["object"];
  return parts.some((part) => part.items || part.prefixItems) ? ["array"] : undefined;
}

/** The shortest list of choices, which is the one that a condition narrowed. */
export function choicesOf(parts: Parts): readonly Choice[] | undefined {
  return parts.flatMap(({ choices }) => (choices ? [choices] : [])).sort((a, b) => a.length - b.length)[0];
}

export function declaredKeys(parts: Parts): string[] {
  return [...new Set(parts.flatMap((part) => [...(part.properties?.keys() ?? [])]))];
}

export function requiredKeys(parts: Parts): Set<string> {
  return new Set(parts.flatMap((part) => part.required ?? []));
}

/** With no key, the schemas of any key that is not declared. */
export function propertySchemas(parts: Parts, key?: string): Schema[] {
  const declared = key === undefined ? [] : parts.flatMap((part) => part.properties?.get(key) ?? []);
  return declared.length > 0 ? declared : parts.flatMap((part) => part.additionalProperties ?? []);
}

export function itemSchemas(parts: Parts, index: number): Schema[] {
  return parts.flatMap((part) => part.prefixItems?.[index] ?? part.items ?? []);
}

/** Whether the schemas say enough about a value for it to have a control. */
export function isDescribed(schemas: readonly Schema[], pass: Pass): boolean {
  const parts = gather(schemas, undefined, pass);
  return typesOf(parts) !== undefined || parts.some((part) => part.union);
}

function presetOf(parts: Parts): Json | undefined {
  const choices = choicesOf(parts);
  return choices?.length === 1 ? choices[0]?.value : (first(parts, "default") ?? undefined);
}

/** What something that the reader adds starts as: the values that it must have, where the schema gives them. */
export function draftOf(parts: Parts, pass: Pass): Json {
  const [type] = typesOf(parts)?.filter((name) => name !== "null") ?? [];
  if (type !== "object") return presetOf(parts) ?? (type === "array" ? [] : type === "boolean" ? false : BLANK);
  const required = requiredKeys(parts);
  return Object.fromEntries(
    declaredKeys(parts).flatMap((key) => {
      const child = gather(propertySchemas(parts, key), undefined, pass);
      const preset = required.has(key) || choicesOf(child)?.length === 1 ? presetOf(child) : undefined;
      return preset === undefined ? [] : [[key, preset]];
    }),
  );
}

/** Like `draftOf`, but a union is left for the reader to decide. */
export function createDraft(schemas: readonly Schema[], pass: Pass): Json {
  const parts = gather(schemas, undefined, pass);
  return parts.some((part) => part.union) ? (presetOf(parts) ?? BLANK) : draftOf(parts, pass);
}
