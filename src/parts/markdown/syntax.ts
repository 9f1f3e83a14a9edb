import type { Code, Construct, Effects, Extension, State, TokenType } from "micromark-util-types";
import { markdownLimits } from "./limits.js";

const isLineEnd = (code: Code): boolean => code !== null && code < -2;

/** Reads up to an offset. The parser needs each line end as a token of its own. */
function readTo(effects: Effects, type: TokenType, isDone: () => boolean, ok: State): State {
  let inData = false;
  const read: State = (code) => {
    const done = code === null || isDone();
    if (inData && (done || isLineEnd(code))) {
      effects.exit("verbatim");
      inData = false;
    }
    if (done) {
      effects.exit(type);
      return ok(code);
    }
    const inner = isLineEnd(code) ? "lineEnding" : "verbatim";
    if (!inData) effects.enter(inner);
    effects.consume(code);
    if (inner === "lineEnding") effects.exit(inner);
    else inData = true;
    return read;
  };
  effects.enter(type);
  return read;
}

/** Reads the next one or two characters as text, where a sticky pattern matches in the source. */
function literal(source: string, pattern: RegExp): Construct {
  return {
    tokenize(effects, ok, nok) {
      pattern.lastIndex = this.now().offset;
      let left = pattern.exec(source)?.[0].length ?? 0;
      if (left === 0) return nok;
      const read: State = (code) => {
        effects.consume(code);
        if (--left > 0) return read;
        effects.exit("data");
        return ok;
      };
      effects.enter("data");
      return read;
    },
  };
}

/** A token for whatever a sticky pattern matches in the source. */
function matching(source: string, type: TokenType, pattern: RegExp): Construct {
  return {
    tokenize(effects, ok, nok) {
      pattern.lastIndex = this.now().offset;
      if (!pattern.test(source)) return nok;
      const end = pattern.lastIndex;
      const isDone = (): boolean => this.now().offset >= end;
      // The match may run past the end of the table cell that is being read.
      return readTo(effects, type, isDone, (code) => (isDone() ? ok : nok)(code));
    },
  };
}

const BLANK = /[ \t]*(?:\n|$)/y;

/** Steps to the next line, if it has content and is in the same quotation or item. */
const nextLine = (source: string): Construct => ({
  partial: true,
  tokenize(effects, ok, nok) {
    return (code) => {
      effects.enter("lineEnding");
      effects.consume(code);
      effects.exit("lineEnding");
      return (next) => {
        BLANK.lastIndex = this.now().offset;
        return (next === null || BLANK.test(source) || this.parser.lazy[this.now().line] ? nok : ok)(next);
      };
    };
  },
});

/** Maths between `$$` or `\[` on a line of its own and the closing mark, whose lines may look like lists or rules. */
function formulaBlock(source: string): Construct {
  return {
    concrete: true,
    tokenize(effects, ok, nok) {
      const start = this.now().offset;
      if (!/^(\$\$|\\\[) *\n/.test(source.slice(start, start + 8))) return nok;
      const finish: State = (code) => {
        effects.exit("formula");
        return ok(code);
      };
      const startLine: State = (code) => {
        effects.enter("verbatim");
        return inLine(code);
      };
      const inLine: State = (code) => {
        if (code !== null && !isLineEnd(code)) {
          effects.consume(code);
          return inLine;
        }
        const line = effects.exit("verbatim");
        const closes = line.start.offset > start && /(\$\$|\\\])\s*$/.test(this.sliceSerialize(line));
        return code === null || closes ? finish(code) : effects.attempt(nextLine(source), startLine, finish)(code);
      };
      effects.enter("formula");
      return startLine;
    },
  };
}

/** Matching marks takes quadratic time, so past a count the rest of the paragraph is passed over. */
function markCounter(source: string): Construct {
  const counts = new WeakMap<object, number>();
  const run = /\*+|_+|~+|./y;
  return {
    tokenize(effects, ok, nok) {
      run.lastIndex = this.now().offset;
      const count = (counts.get(this) ?? 0) + (run.exec(source)?.[0].length ?? 0);
      counts.set(this, count);
      return count > markdownLimits.marks ? readTo(effects, "plain", () => false, ok) : nok;
    },
  };
}

/** Tells the parser of link definitions that lie outside the source that it was given. */
function definedElsewhere(labels: readonly string[]): Construct {
  let told = false;
  return {
    tokenize(_effects, _ok, nok) {
      if (!told) for (const label of labels) this.parser.defined.push(label);
      told = true;
      return nok;
    },
  };
}

const MARK = /\[\^[^\s[\]]{1,200}\]/y;
const BANG_BEFORE_MARK = /!(?=\[\^[^\s[\]]{1,200}\])/y;
const BREAK_TAG = /<br ?\/?>/iy;
// 2*3, 2**8, (a+b)*2 and COUNT(*), where CommonMark would pair the stars as emphasis.
const STAR_AS_SIGN = /(?<=\d)\*{1,2}(?=\d)|(?<=[\d)%])\*(?=[\d(])|(?<=\()\*(?=\))/y;
// As in Pandoc: no space just inside the dollars and no digit just after, which leaves prices alone.
const DOLLAR_FORMULA = /\$\$[^$\n]+\$\$|\$(?![\s$])(?:\\.|[^\\$\n])+(?<!\s)\$(?!\d)/y;
const BRACKET_FORMULA = /\\\(.{1,2000}?\\\)|\\\[.{1,2000}?\\\]/y;

/** Where our Markdown departs from GFM. `labels` are link labels defined elsewhere in the text. */
export function ownSyntax(source: string, math: boolean, labels: readonly string[]): Extension {
  const counter = markCounter(source);
  const formula = (pattern: RegExp): Construct[] => (math ? [counter, matching(source, "formula", pattern)] : []);
  return {
    disable: { null: ["htmlFlow", "htmlText", "gfmFootnoteCall", "gfmPotentialFootnoteCall"] },
    flow: math ? { 36: formulaBlock(source), 92: formulaBlock(source) } : {},
    text: {
      33: [counter, literal(source, BANG_BEFORE_MARK)],
      ...(math && { 36: formula(DOLLAR_FORMULA) }),
      42: [counter, literal(source, STAR_AS_SIGN)],
      60: matching(source, "breakTag", BREAK_TAG),
      91: [counter, matching(source, "mark", MARK)],
      92: formula(BRACKET_FORMULA),
      93: [counter, definedElsewhere(labels)],
      95: counter,
      96: { ...counter, previous: (code) => code !== 96 },
      126: counter,
    },
  };
}
