import { RE2JS } from "re2js";
import type { Pattern } from "./schema.js";

const LONGEST = 2_000;

/** Where the group that opens at `from` ends or, for text outside any group, where its first `|` is. */
function endOf(source: string, from: number, stop: ")" | "|"): number {
  let depth = 0;
  for (const { 0: token, index } of source.slice(from).matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[()|]/gs)) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (token === stop && depth === 0) return from + index;
  }
  return -1;
}

/** RE2 has no lookahead, but those right after `^`, which is where schemas have them, are tests of their own. */
function splitLookaheads(source: string): { source: string; expected: boolean }[] {
  const end = /^\^\(\?[=!]/.test(source) && endOf(source, 0, "|") < 0 ? endOf(source, 1, ")") : -1;
  if (end < 0) return [{ source, expected: true }];
  return [
    { source: `^(?:${source.slice(4, end)})`, expected: source[3] === "=" },
    ...splitLookaheads(`^${source.slice(end + 1)}`),
  ];
}

/**
 * An agent's regular expression, run in linear time, since the browser's engine can be made to hang the tab.
 * Gives nothing for one that is broken or needs backtracking.
 */
export function readPattern(source: string): Pattern | undefined {
  if (source.length > LONGEST) return undefined;
  try {
    const tests = splitLookaheads(source).map(({ source: part, expected }) => ({
      program: RE2JS.compile(RE2JS.translateRegExp(part)),
      expected,
    }));
    return {
      source,
      size: tests.reduce((sum, { program }) => sum + program.programSize(), 0),
      test: (text) => tests.every(({ program, expected }) => program.test(text) === expected),
    };
  } catch {
    return undefined;
  }
}
