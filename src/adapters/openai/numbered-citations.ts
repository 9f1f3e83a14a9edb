const TOKEN = /`+|~{3,}|\n\n|\\\[|\[(\d{1,3})\](?!\()/g;
/** What more text could turn into another token. */
const UNFINISHED = /(?:`+|~+|\n|\\|\[\d{0,3}\]?)$/;

/** Turns `[2]` into our citation of the second source, as text streams. Code, links and other numbers stay. */
export class NumberedCitations {
  private readonly idOf: (number: number) => string | undefined;
  /** The run of backticks or tildes that opened the code that we are in. */
  private code = "";
  private held = "";

  constructor(idOf: NumberedCitations["idOf"]) {
    this.idOf = idOf;
  }

  /** `holds` is false for the last text, and while there is nothing to cite. */
  push(more: string, holds: boolean): string {
    const text = this.held + more;
    this.held = (holds && UNFINISHED.exec(text.slice(-20))?.[0]) || "";
    return text.slice(0, text.length - this.held.length).replace(TOKEN, (token, digits: string | undefined) => {
      const id = digits && !this.code ? this.idOf(Number(digits)) : undefined;
      if (token === "\n\n" && this.code.length < 3) this.code = "";
      else if (/^[`~]/.test(token)) this.code = !this.code ? token : token === this.code ? "" : this.code;
      return id ? `[^${id}]` : token;
    });
  }
}
