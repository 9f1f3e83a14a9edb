import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyJson, valueText } from "../../src/core/json.js";
import { parseJson } from "../../src/core/parse-json.js";

const exact = ($number) => ({ $number });

test("what Python's json.dumps writes is read with every value intact", () => {
  const { data } = parseJson(readFileSync("test/samples/records-pandas-tolist.txt", "utf8"));
  expect(data.map((row) => row[0])).toEqual([
    exact("7300000000000000123"),
    exact("7300000000000000124"),
    exact("9007199254740993"),
    42,
  ]);
  expect(data.map((row) => row[5])).toEqual([-17.5, exact("NaN"), 0.30000000000000004, exact("Infinity")]);
});

test("strings that look like numbers are untouched", () => {
  expect(parseJson('["NaN bread \\" 7300000000000000123 \\\\",-Infinity]')).toEqual([
    'NaN bread " 7300000000000000123 \\',
    exact("-Infinity"),
  ]);
});

test.each(["9007199254740993.5", "0.12345678901234567890", "1e400", "1e-400"])(
  "%s, which a double would change, is kept",
  (written) => {
    expect(parseJson(`[${written}]`)).toEqual([exact(written)]);
  },
);

test("exact numbers are written bare, with null for those that JSON lacks, and nothing else is", () => {
  const value = [exact("7300000000000000123"), exact("NaN"), exact("1,2"), '{"$number":"1"}'];
  expect(stringifyJson(value)).toBe('[7300000000000000123,null,{"$number":"1,2"},"{\\"$number\\":\\"1\\"}"]');
  expect(valueText({ a: exact("NaN") })).toBe('{"a":NaN}');
});

test("any JSON with any integer in it is written back as it was read", () => {
  fc.assert(
    fc.property(fc.json(), fc.bigInt(), (json, integer) => {
      const written = `[${json},${integer}]`;
      expect(stringifyJson(parseJson(written))).toBe(written);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("any double is read as a plain number", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, min: -9e15, max: 9e15 }), (number) => {
      expect(parseJson(`[${number}]`)).toEqual([number || 0]);
    }),
    { seed: 7, numRuns: 2000 },
  );
});
