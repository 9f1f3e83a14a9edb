import { X } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { ALL_REGIONS, CARDS, type Card, cardId, cardTitle, filterOf, REGIONS } from "../../data/dashboard.js";
import { FIRST_YEAR, LAST_YEAR } from "../../data/orders.js";
import { periodLabel } from "../../data/periods.js";
import type { Filter } from "../../data/query.js";
import { Bars, LatestOrders, Months, Total } from "./figures.js";
import type { DashboardState } from "./use-dashboard.js";

const PERIODS = [LAST_YEAR, FIRST_YEAR].flatMap((year) => ["", "-Q4", "-Q3", "-Q2", "-Q1"].map((part) => year + part));

const HIGHLIGHT_TIME = 4000;

interface CardProps {
  card: Card;
  filter: Filter;
  highlight: DashboardState["highlight"];
  onUnpin?: () => void;
}

function CardView({ card, filter, highlight, onUnpin }: CardProps): ReactNode {
  const { measure, dimension } = card;
  const element = useRef<HTMLElement>(null);
  const [faded, setFaded] = useState<typeof highlight>();
  const own = highlight?.card === cardId(card) && highlight !== faded ? highlight : undefined;
  useEffect(() => {
    if (!own) return;
    element.current?.scrollIntoView({ block: "nearest" });
    const timer = setTimeout(setFaded, HIGHLIGHT_TIME, own);
    return () => clearTimeout(timer);
  }, [own]);

  const figure = useMemo(() => {
    if (!dimension) return <Total measure={measure} filter={filter} />;
    return dimension === "month" ? (
      <Months measure={measure} filter={filter} />
    ) : (
      <Bars {...{ measure, dimension, filter }} />
    );
  }, [measure, dimension, filter]);
  const size = onUnpin || dimension === "month" ? "wide" : dimension ? "half" : "small";
  const title = cardTitle(card);
  return (
    <section ref={element} className="card" aria-label={title} data-size={size} data-highlighted={own && ""}>
      <h2>
        {title}
        {onUnpin && (
          <button type="button" className="icon-button" aria-label={`Unpin ${title}`} onClick={onUnpin}>
            <X size={14} />
          </button>
        )}
      </h2>
      {figure}
    </section>
  );
}

export function Dashboard({ view, pinned, highlight, setView, unpin }: DashboardState): ReactNode {
  const filter = useMemo(() => filterOf(view), [view]);
  const draw = (card: Card): ReactNode => (
    <CardView
      key={cardId(card)}
      {...{ card, filter, highlight }}
      onUnpin={pinned.includes(card) ? () => unpin(card) : undefined}
    />
  );
  return (
    <main className="dashboard">
      <div className="dashboard-head">
        <h1>Sales overview</h1>
        <select
          aria-label="Region"
          value={view.region}
          onChange={(event) => setView({ ...view, region: event.target.value })}
        >
          <option value={ALL_REGIONS}>All regions</option>
          {REGIONS.map((region) => (
            <option key={region}>{region}</option>
          ))}
        </select>
        <select
          aria-label="Period"
          value={view.period}
          onChange={(event) => setView({ ...view, period: event.target.value })}
        >
          {[...new Set([...PERIODS, view.period])].map((period) => (
            <option key={period} value={period}>
              {periodLabel(period)}
            </option>
          ))}
        </select>
      </div>
      <div className="cards">
        {CARDS.filter(({ dimension }) => !dimension).map(draw)}
        {pinned.map(draw)}
        {CARDS.filter(({ dimension }) => dimension).map(draw)}
        <section className="card" aria-label="Latest orders" data-size="wide">
          <h2>Latest orders</h2>
          <LatestOrders filter={filter} />
        </section>
      </div>
    </main>
  );
}
