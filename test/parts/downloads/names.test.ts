import fc from "fast-check";
import { expect, test } from "vitest";
import { distinctNames } from "../../../src/parts/downloads/names.js";

test("repeats are numbered, and a name that is already distinct is kept", () => {
  expect(distinctNames(["a.csv", "A.csv", "a (2).csv", "b", "b"])).toEqual([
    "a.csv",
    "A (3).csv",
    "a (2).csv",
    "b",
    "b (2)",
  ]);
});

test("no two names are the same to a file system that ignores case", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a", "A", "a (2)", "a (2) (2)", "a.csv", "a (3).CSV")), (names) => {
      expect(new Set(distinctNames(names).map((name) => name.toLowerCase())).size).toBe(names.length);
    }),
    { seed: 1 },
  );
});
