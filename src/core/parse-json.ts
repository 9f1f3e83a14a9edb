import type { Json } from "./json.js";

const MAY_BE_INEXACT = /[\d.]{16}|NaN|Infinity|\d[eE][+-]?\d{3}/;

/**
 * Like `JSON.parse`, but a number that would be rounded, and the `NaN` and `Infinity` that Python writes,
 * become exact numbers. Text with none of those goes straight to the native parser.
 */
export function parseJson(text: string): Json {
  if (!MAY_BE_INEXACT.test(text)) return JSON.parse(text);
  const token = /"|NaN|-?(?:Infinity|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)/g;
  let marked = "";
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') {
      token.lastIndex = afterString(text, token.lastIndex);
    } else if (!fitsDouble(match[0])) {
      marked += `${text.slice(copied, match.index)}{"$number":"${match[0]}"}`;
      copied = token.lastIndex;
    }
  }
  return JSON.parse(marked + text.slice(copied));
}

function afterString(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** A fraction fits if it is how some double prints, as a float from Python is and a long decimal is not. */
function fitsDouble(written: string): boolean {
  const number = Number(written);
  if (!Number.isFinite(number)) return false;
  if (!/[.eE]/.test(written)) return Number.isSafeInteger(number);
  const digits = significantDigits(written);
  if (digits.length < 16) return number !== 0 || digits === "";
  return (
    digits === significantDigits(String(number)) ||
    (digits.length < 18 && digits === significantDigits(number.toPrecision(digits.length)))
  );
}

function significantDigits(written: string): string {
  return /[1-9](\d*[1-9])?/.exec(written.replace(/[eE].*|\./g, ""))?.[0] ?? "";
}

/** `parseJson`, giving `undefined` for text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}
