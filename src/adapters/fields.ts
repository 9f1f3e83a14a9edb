import { text } from "../core/check-fields.js";
import { isObject, type Json, type JsonObject } from "../core/json.js";

// A backend's JSON is unchecked. Each of these reads one field, and takes anything of another type as absent.

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asObjects(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Numbers count, since backends write ids as numbers too. */
export function asText(value: Json | undefined): string | undefined {
  return text(value ?? null) as string | undefined;
}

export function asNumber(value: Json | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}
