import { ORDERS_CARD } from "../../data/dashboard.js";
import { breakDown, measures, select } from "../../data/query.js";
import { amount, count, filterLabel } from "../../data/wording.js";
import { citeCard, columnOf, sqlOf } from "../evidence.js";
import { barPicture } from "../picture.js";
import type { Query } from "../understand.js";
import type { Work } from "../work.js";

export const HANDBOOK = {
  revenue: "Revenue is what was invoiced, after channel discounts and before tax.",
  profit: "Gross profit is revenue less the cost of the goods sold.",
  orders: "An order is one invoice for one product, counted on the day it was placed.",
  units: "Units sold are the pieces on all invoices, whatever their price.",
  average: "The average order is revenue divided by the number of orders.",
  margin: "Gross margin is revenue less the cost of the goods sold, as a share of revenue.",
};

/** How a measure is defined, with a source of every type. */
export async function method(work: Work, { measure, filter }: Query): Promise<void> {
  const { turn } = work;
  const { label, of } = measures[measure];
  const rows = select(filter);

  await work.status("Looking for the definition");
  turn.trace({ title: `Checking how ${label.toLowerCase()} is defined` });
  const search = { id: "search", title: "Searching the finance handbook", input: { term: label } };
  const definition = await work.call(search, 700, () => HANDBOOK[measure]);
  const check = { id: "check", title: "Recomputing it from the order book", input: filter };
  const groups = await work.call(check, 700, () => breakDown(rows, measure, "category"));

  turn.source({
    id: "handbook",
    stepId: "search",
    title: "Finance handbook",
    url: "/api/handbook",
    items: [
      { type: "document", title: label, text: definition },
      { type: "info", text: "Amounts are in **euros**. The order book holds no returns." },
    ],
  });
  const picture = Buffer.from(barPicture(groups)).toString("base64");
  turn.source({
    id: "orders",
    stepId: "check",
    title: "Order book",
    data: { card: ORDERS_CARD },
    items: [
      { type: "sql", text: sqlOf(measure, filter, "category") },
      {
        type: "records",
        columns: ["Category", columnOf(measure)],
        rows: groups.map(({ name, value }) => [name, value]),
      },
      {
        type: "code",
        language: "javascript",
        text: `breakDown(select(${JSON.stringify(filter)}), "${measure}", "category");`,
      },
      { type: "image", title: `${label} by category`, mediaType: "image/svg+xml", base64: picture },
      {
        type: "Coverage",
        properties: { orders: rows.length, first: rows[0]?.date ?? null, last: rows.at(-1)?.date ?? null },
      },
    ],
  });
  await work.say(
    `${definition}[^handbook]\n\nOver the ${count(rows.length)} orders for ${filterLabel(filter)}, that gives **${amount(of(rows), measure)}**.[^orders]${citeCard(turn, { measure })}`,
  );
  turn.suggestions({ prompts: [`${label} by category`, `${label} by channel`] });
}
