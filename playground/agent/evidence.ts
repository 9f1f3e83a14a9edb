import type { Turn } from "agentpane/agent";
import { CARDS, type Card, cardId, cardTitle } from "../data/dashboard.js";
import { monthsOf } from "../data/periods.js";
import { type Dimension, FIELDS, type Filter, type Measure, measures } from "../data/query.js";
import { capital } from "../data/wording.js";

export function whereClause(filter: Filter): string {
  const { first, last } = monthsOf(filter.period);
  const tests = FIELDS.flatMap((field) => (filter[field] ? `${field} IN ('${filter[field].join("', '")}')` : []));
  return [`WHERE month BETWEEN '${first}' AND '${last}'`, ...tests].join("\n  AND ");
}

/** The SQL that says what a query of the order book computes. */
export function sqlOf(measure: Measure, filter: Filter, dimension?: Dimension): string {
  const columns = [dimension ?? [], `${measures[measure].sql} AS ${measure}`].flat().join(", ");
  return `SELECT ${columns}\nFROM orders\n${whereClause(filter)}${dimension ? `\nGROUP BY ${dimension}` : ""}`;
}

/** The heading of a column that holds a measure. */
export function columnOf(measure: Measure, name: string = measures[measure].label): string {
  return capital(name) + { euro: " (€)", percent: " (%)", count: "" }[measures[measure].unit];
}

/** Adds the dashboard's own card as a source, if it has one for this, and gives the citation. */
export function citeCard(turn: Turn, card: Card): string {
  if (!CARDS.some((each) => cardId(each) === cardId(card))) return "";
  turn.source({ id: "card", title: `Dashboard: ${cardTitle(card)}`, data: { card: cardId(card) } });
  return "[^card]";
}
