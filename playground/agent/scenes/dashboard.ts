import {
  ALL_REGIONS,
  cardTitle,
  FIRST_VIEW,
  filterOf,
  PIN,
  readView,
  SET_FILTER,
  type View,
} from "../../data/dashboard.js";
import { periodLabel } from "../../data/periods.js";
import { measures, select } from "../../data/query.js";
import { amount, count } from "../../data/wording.js";
import { decisions } from "../decisions.js";
import { citeCard } from "../evidence.js";
import type { Query } from "../understand.js";
import type { Work } from "../work.js";

function summary(work: Work, view: View): string {
  const rows = select(filterOf(view));
  const region = view.region === ALL_REGIONS ? "all regions" : view.region;
  const revenue = amount(measures.revenue.of(rows), "revenue");
  return `**${region}** in **${periodLabel(view.period)}**: ${revenue} from ${count(rows.length)} orders.${citeCard(work.turn, { measure: "revenue" })}`;
}

/** Reads the dashboard's filter from the context. */
export async function readFilter(work: Work): Promise<void> {
  const { turn } = work;
  if (turn.context === null) return work.say("The page sent no context, so I cannot see its filter.");
  await work.status("Looking at the page");
  await work.say(`The dashboard shows ${summary(work, readView(turn.context))}`);
  turn.suggestions({ prompts: ["Filter the dashboard to APAC in Q3", "Revenue by category"] });
}

/** Changes the filter by the page's own action, and reads the result in the next run. */
export async function setFilter(work: Work, { filter }: Query): Promise<void> {
  const { turn } = work;
  const [answer] = decisions(turn);
  if (answer?.decision === "approve") {
    await work.say(`The dashboard now shows ${summary(work, readView(answer.output))}`);
    turn.suggestions({ prompts: ["Revenue by category", "Reset the filter"] });
  } else if (answer) {
    await work.say(`The filter is as it was${answer.reason ? `: ${answer.reason}` : "."}`);
  } else if (!turn.request.actions.some(({ name }) => name === SET_FILTER)) {
    await work.say("The page has not offered me a way to change its filter.");
  } else if (filter.region && filter.region.length > 1) {
    await work.say("The dashboard shows one region or all of them. Which would you like?");
    turn.suggestions({ prompts: filter.region.map((region) => `Filter the dashboard to ${region}`) });
  } else {
    await work.status("Changing the filter");
    const asked = { region: filter.region?.[0] ?? ALL_REGIONS, period: filter.period };
    turn.action({ name: SET_FILTER, input: /\b(reset|clear)\b/i.test(turn.question) ? FIRST_VIEW : asked });
  }
}

/** Tells the page to add a card, by a signal. */
export async function pin(work: Work, { measure, dimension = "channel" }: Query): Promise<void> {
  await work.status("Adding the card");
  work.turn.signal(PIN, { measure, dimension });
  await work.say(`**${cardTitle({ measure, dimension })}** is on the dashboard, where it follows the filter.`);
}
