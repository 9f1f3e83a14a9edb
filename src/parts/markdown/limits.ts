/** Past one of these, that stretch of text is shown as it was written, under a note. */
export const markdownLimits = {
  /** Characters in one line, outside a block of code. */
  lineSize: 20_000,
  /** Characters in one paragraph, quotation or list item. */
  blockSize: 50_000,
  /** Characters of indentation, quote marks and list markers that start one line. */
  nesting: 200,
  /** Emphasis marks, brackets and backticks in one paragraph or cell. */
  marks: 1_000,
} as const;

export type MarkdownLimit = keyof typeof markdownLimits;

const NESTED = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\s[\]]+\]:)*/;

function breachOf(line: string): MarkdownLimit | undefined {
  if (line.length <= markdownLimits.nesting) return undefined;
  const seen = line.slice(0, markdownLimits.lineSize);
  if ((NESTED.exec(seen)?.[0].length ?? 0) > markdownLimits.nesting && seen.trim()) return "nesting";
  return line.length > markdownLimits.lineSize ? "lineSize" : undefined;
}

/** The first line that starts between two offsets and is not safe to parse. */
export function findBreach(text: string, from: number, to: number): { at: number; limit: MarkdownLimit } | undefined {
  for (let at = from; at < to; ) {
    const end = text.indexOf("\n", at) + 1 || text.length + 1;
    const limit = breachOf(text.slice(at, end - 1));
    if (limit) return { at, limit };
    at = end;
  }
  return undefined;
}
