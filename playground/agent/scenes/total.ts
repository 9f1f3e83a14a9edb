import { ORDERS_CARD } from "../../data/dashboard.js";
import { periodLabel, yearBefore } from "../../data/periods.js";
import { measures, select } from "../../data/query.js";
import { amount, change, filterLabel } from "../../data/wording.js";
import { citeCard, sqlOf } from "../evidence.js";
import type { Query } from "../understand.js";
import type { Work } from "../work.js";

/** One number, in words alone. */
export async function total(work: Work, { measure, filter }: Query): Promise<void> {
  const { turn } = work;
  const { label, of } = measures[measure];
  const compute = (period: string): Promise<number> => {
    const step = { title: `${label} in ${periodLabel(period)}`, input: { sql: sqlOf(measure, { ...filter, period }) } };
    return work.call(step, 500, () => of(select({ ...filter, period })));
  };

  await work.status("Reading the question");
  turn.trace({ title: `Looking up ${label.toLowerCase()}` });
  const value = await compute(filter.period);
  const earlier = yearBefore(filter.period);
  const comparison = earlier ? `, ${change(value, await compute(earlier), measure)} on ${periodLabel(earlier)}` : "";
  turn.source({
    id: "orders",
    title: "Order book",
    data: { card: ORDERS_CARD },
    items: [{ type: "sql", text: sqlOf(measure, filter) }],
  });
  await work.say(
    `${label} for ${filterLabel(filter)} came to **${amount(value, measure)}**${comparison}.[^orders]${citeCard(turn, { measure })}`,
  );
  turn.suggestions({ prompts: ["And by category?", "And by month?"] });
}
