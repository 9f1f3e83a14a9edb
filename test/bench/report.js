const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const written = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 10 ? 2 : 3 });
const ratio = (value) => `${value.toFixed(value < 2 ? 2 : 1)}x`;
const line = (cells) => `| ${cells.join(" | ")} |`;

/** Gathers each round's figures, and prints their medians as Markdown. */
export class Report {
  #tables = new Map();

  add(table, contender, figures) {
    const rows = this.#tables.get(table) ?? new Map();
    this.#tables.set(table, rows);
    for (const [label, value] of Object.entries(figures)) {
      const row = rows.get(label) ?? {};
      rows.set(label, { ...row, [contender]: [...(row[contender] ?? []), value] });
    }
  }

  #table(title, rows) {
    const names = [...new Set([...rows.values()].flatMap(Object.keys))];
    const peers = names.includes("agentpane") ? names.filter((name) => name !== "agentpane" && name !== "floor") : [];
    const head = [title, ...names, ...(peers.length > 0 ? ["Best peer over agentpane"] : [])];
    const body = [...rows].map(([label, row]) => {
      const cells = names.map((name) => (row[name] ? written(median(row[name])) : ""));
      const theirs = peers.filter((name) => row[name]).map((name) => median(row[name]));
      if (peers.length > 0) cells.push(theirs.length > 0 ? ratio(Math.min(...theirs) / median(row.agentpane)) : "");
      return line([label, ...cells]);
    });
    return [line(head), line(head.map((_, at) => (at > 0 ? "--:" : "---"))), ...body].join("\n");
  }

  print(growths) {
    for (const [title, rows] of this.#tables) console.log(`\n${this.#table(title, rows)}`);
    const all = new Map([...this.#tables.values()].flatMap((rows) => [...rows]));
    console.log();
    for (const [label, over, under, factor] of growths) {
      const [large, small] = [all.get(over)?.agentpane, all.get(under)?.agentpane];
      if (large && small) console.log(`${label}: ${ratio((factor * median(large)) / median(small))}`);
    }
  }
}
