import type { Json } from "../../core/json.js";
import { tryParseJson } from "../../core/parse-json.js";

const WORDS: Readonly<Record<string, string>> = { None: "null", True: "true", False: "false" };

// The closing quotes are optional so that an unclosed string is passed over once, not once for each quote in it.
const PYTHON_TOKEN = /'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|None|True|False/gs;

function pythonString(inner: string): string {
  const escaped = inner.replace(/"|\\(?:x(\w\w)|U(\w{8})|.)/gs, (whole, byte?: string, wide?: string) => {
    const point = Number(`0x${byte ?? wide}`);
    if (point <= 0x10ffff) return JSON.stringify(String.fromCodePoint(point)).slice(1, -1);
    return whole === '"' ? '\\"' : whole === "\\'" ? "'" : whole;
  });
  return `"${escaped}"`;
}

/** A list or object that was printed into a string, as JSON or by Python. Any other value is given back as it is. */
export function readPrinted(value: Json): Json {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  const asJson = (token: string, single?: string, double?: string): string =>
    WORDS[token] ?? pythonString(single ?? double ?? "");
  return tryParseJson(value) ?? tryParseJson(value.replace(PYTHON_TOKEN, asJson)) ?? value;
}
