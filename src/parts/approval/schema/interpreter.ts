import { format, type Schema as InterpretedSchema, validate } from "@cfworker/json-schema";
import type { Engine, Rule, Rulebook } from "./rulebook.js";
import { pointerKeys } from "./schema.js";

/** Validates with no eval. */
export function createInterpreter({ rules, formats }: Rulebook): Engine {
  const lookup = rules as Record<string, InterpretedSchema>;
  const keysOf = (location: string): string[] => pointerKeys(decodeURIComponent(location));
  const step = (rule: Rule, key: string): Rule =>
    (key === "$ref" && typeof rule.$ref === "string" ? rules[rule.$ref] : rule[key]) as Rule;

  return (reference, data) => {
    // The library has one table of formats. These names are prefixed, so a host's own use of it is not affected.
    Object.assign(format, formats);
    const start = { $ref: reference };
    return validate(data, start, "2019-09", lookup, false).errors.map((error) => ({
      path: keysOf(error.instanceLocation),
      keyword: error.keyword,
      rule: keysOf(error.keywordLocation).slice(0, -1).reduce(step, start),
    }));
  };
}

/** In decimal, so that 0.07 is a multiple of 0.01. */
export function isMultiple(value: number, multipleOf: number): boolean {
  return validate(value, { multipleOf }, "2019-09", {}).valid;
}
