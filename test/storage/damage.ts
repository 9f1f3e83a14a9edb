import fc from "fast-check";
import sample from "../samples/stored/thread-v1.json";

/** The way to every value inside one. */
export function paths(value, path = []) {
  const inner = typeof value === "object" && value ? Object.entries(value) : [];
  return [path, ...inner.flatMap(([key, item]) => paths(item, [...path, key]))];
}

const at = (value, path) => path.reduce((inner, key) => inner?.[key], value);

/** The sample thread, with other values at some paths. */
export function changed(changes) {
  const thread = structuredClone(sample);
  for (const [path, value] of changes) Object(at(thread, path.slice(0, -1)))[path.at(-1)] = structuredClone(value);
  return thread;
}

// A storage finds a thread by its head's id.
const place = fc.constantFrom(...paths(sample).filter((path) => !["", "head", "head,id"].includes(path.join())));

/** A value from elsewhere in the thread often passes the checks, and so makes cycles, twins and orphans. */
const value = fc.oneof(
  fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
  place.map((path) => at(sample, path)),
);

export const changes = fc.array(fc.tuple(place, value), { minLength: 1, maxLength: 3 });
