export interface Token {
  text: string;
  readonly tone?: string;
}

/** Colours `text`. `carried` is the start of a string or comment that the passage before left open. */
export type Highlight = (language: string, carried: string, text: string) => { tokens: Token[]; carry: string };

/** A few lines of code that are coloured and drawn as one. */
export interface Passage {
  readonly end: number;
  readonly tokens: readonly Token[];
  readonly carry: string;
}

export interface Listing {
  readonly text: string;
  readonly language: string;
  readonly highlight: Highlight | undefined;
  readonly passages: readonly Passage[];
}

const LINES = /(?:[^\n]*\n){16}/y;
/** Code beyond this many characters is not coloured. */
const COLOURED = 200_000;

/** Cuts code into passages. Where the code has only grown, all but the last passage are kept. */
export function list(text: string, language: string, highlight: Highlight | undefined, earlier?: Listing): Listing {
  const alike = earlier?.language === language && earlier.highlight === highlight;
  const passages = alike && text.slice(0, earlier.text.length) === earlier.text ? earlier.passages.slice(0, -1) : [];
  for (let from = passages.at(-1)?.end ?? 0; from < text.length; ) {
    LINES.lastIndex = from;
    const end = LINES.test(text) ? LINES.lastIndex : text.length;
    const lines = text.slice(from, end);
    const coloured = from < COLOURED ? highlight?.(language, passages.at(-1)?.carry ?? "", lines) : undefined;
    passages.push({ end, tokens: [{ text: lines }], carry: "", ...coloured });
    from = end;
  }
  return { text, language, highlight, passages };
}
