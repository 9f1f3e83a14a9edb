const OPEN = "<think>";
const CLOSE = "</think>";

export interface Piece {
  readonly kind: "text" | "reasoning";
  readonly text: string;
}

/** Splits off the reasoning that opens an answer in `<think>` tags. Anywhere later, such a tag is text. */
export class ThinkTags {
  private phase: "start" | "inside" | "after" | "answer" = "start";
  private held = "";

  *push(more: string): Iterable<Piece> {
    let text = this.held + more;
    this.held = "";
    if (this.phase === "start") {
      const trimmed = text.trimStart();
      if (trimmed.length < OPEN.length && OPEN.startsWith(trimmed)) {
        this.held = text;
        return;
      }
      this.phase = trimmed.startsWith(OPEN) ? "inside" : "answer";
      if (this.phase === "inside") text = trimmed.slice(OPEN.length);
    }
    if (this.phase === "inside") {
      const end = text.indexOf(CLOSE);
      const tail = text.slice(Math.max(0, text.lastIndexOf("<")));
      if (end < 0 && CLOSE.startsWith(tail)) this.held = tail;
      yield { kind: "reasoning", text: text.slice(0, end < 0 ? text.length - this.held.length : end) };
      if (end < 0) return;
      text = text.slice(end + CLOSE.length);
      this.phase = "after";
    }
    if (this.phase === "after") text = text.trimStart();
    if (!text) return;
    this.phase = "answer";
    yield { kind: "text", text };
  }

  *flush(): Iterable<Piece> {
    if (this.held.trim()) yield { kind: this.phase === "inside" ? "reasoning" : "text", text: this.held };
    this.held = "";
  }
}

/** Where a chat template writes the opening tag itself, the reply has only the closing one, on a line of its own. */
export function splitUnopened(text: string): { reasoning: string; answer: string } | undefined {
  const end = /\n<\/think>\r?\n/.exec(text);
  const reasoning = text.slice(0, end?.index);
  const quoted = reasoning.includes(OPEN) || reasoning.split("```").length % 2 === 0;
  return end && !quoted ? { reasoning, answer: text.slice(end.index + end[0].length).trimStart() } : undefined;
}
