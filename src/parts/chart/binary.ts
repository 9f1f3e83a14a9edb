import { isObject, type Json, type JsonObject, toJson } from "../../core/json.js";

const ARRAYS = [
  [/^(i1|int8)$/, Int8Array],
  [/^(u1c?|uint8c?)$/, Uint8Array],
  [/^(i2|int16)$/, Int16Array],
  [/^(u2|uint16)$/, Uint16Array],
  [/^(i4|int32)$/, Int32Array],
  [/^(u4|uint32)$/, Uint32Array],
  [/^(i8|int64)$/, BigInt64Array],
  [/^(u8|uint64)$/, BigUint64Array],
  [/^(f4|float32)$/, Float32Array],
  [/^(f8|float64)$/, Float64Array],
] as const;

/** How plotly.py writes a NumPy array. */
export const isBinaryArray = (value: Json): value is JsonObject =>
  isObject(value) && typeof value.dtype === "string" && typeof value.bdata === "string";

/** The shortest decimal that is the same 32-bit float: 0.1, as NumPy prints it, and not 0.10000000149011612. */
function shortest(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

function fold(values: readonly Json[], [size = 0, ...inner]: readonly number[]): Json {
  if (inner.length === 0 || values.length === 0) return values;
  const step = values.length / size;
  return Array.from({ length: size }, (_, index) => fold(values.slice(index * step, (index + 1) * step), inner));
}

/** The values as nested lists. Throws if the bytes do not fit the type or the shape. */
export function decodeBinaryArray({ dtype, bdata, shape }: JsonObject): Json {
  const Type = ARRAYS.find(([name]) => name.test(String(dtype)))?.[1];
  if (!Type) throw new RangeError("Unknown dtype.");
  const text = atob(String(bdata));
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const typed = new Type(bytes.buffer);
  const values = toJson(typed instanceof Float32Array ? Array.from(typed, shortest) : typed) as Json[];
  const sizes =
    String(shape ?? values.length)
      .match(/\d+/g)
      ?.map(Number) ?? [];
  if (sizes.length > 3 || sizes.reduce((product, size) => product * size, 1) !== values.length) {
    throw new RangeError("The shape does not fit the bytes.");
  }
  return fold(values, sizes);
}
