import { isObject, type Json, type JsonObject } from "../../core/json.js";

/** An object's own keys in camelCase, as aiXplain mixes that with snake_case. Of two spellings, the later wins. */
export function camelKeys(value: Json | undefined): JsonObject {
  const entries = Object.entries(isObject(value) ? value : {});
  return Object.fromEntries(
    entries.map(([key, item]) => [
      key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
      item,
    ]),
  );
}
