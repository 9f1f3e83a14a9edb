import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import { memo, type ReactNode } from "react";
import { MONTHS, monthsOf, periodLabel, yearBefore } from "../../data/periods.js";
import { breakDown, type Dimension, type Filter, isTime, type Measure, measures, select } from "../../data/query.js";
import { amount, changeSize } from "../../data/wording.js";

interface FigureProps {
  measure: Measure;
  filter: Filter;
}

const MOST_BARS = 6;

const share = (value: number, most: number): string => `${most ? (100 * value) / most : 0}%`;

function Total({ measure, filter }: FigureProps): ReactNode {
  const valueIn = (period: string): number => measures[measure].of(select({ ...filter, period }));
  const now = valueIn(filter.period);
  const earlier = yearBefore(filter.period);
  const before = earlier ? valueIn(earlier) : now;
  const Arrow = now < before ? ArrowDownRight : ArrowUpRight;
  return (
    <>
      <p className="total">{amount(now, measure)}</p>
      <p className="note">
        {earlier ? (
          <>
            <span className="change" data-falling={now < before || undefined}>
              <Arrow size={14} role="img" aria-label={now < before ? "Down" : "Up"} />
              {changeSize(now, before, measure)}
            </span>{" "}
            vs {earlier.slice(0, 4)}
          </>
        ) : (
          "No earlier year"
        )}
      </p>
    </>
  );
}

function Bars({ measure, filter, dimension }: FigureProps & { dimension: Dimension }): ReactNode {
  const groups = breakDown(select(filter), measure, dimension).slice(0, isTime(dimension) ? undefined : MOST_BARS);
  const most = Math.max(...groups.map(({ value }) => value));
  return (
    <ul className="bars">
      {groups.map(({ name, value }) => (
        <li key={name}>
          <span>{name}</span>
          <span className="bar-track">
            <span className="bar" style={{ inlineSize: share(value, most) }} />
          </span>
          <span className="number">{amount(value, measure)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The whole year beside the one before, with the months outside the filter's period faded. */
function Months({ measure, filter }: FigureProps): ReactNode {
  const year = filter.period.slice(0, 4);
  const years = [yearBefore(year) ?? [], year].flat();
  const { first, last } = monthsOf(filter.period);
  const months = MONTHS.map((name, index) => {
    const number = String(index + 1).padStart(2, "0");
    const periods = years.map((each) => `${each}-${number}`);
    const values = periods.map((period) => ({ period, value: measures[measure].of(select({ ...filter, period })) }));
    return { name, values, outside: `${year}-${number}` < first || `${year}-${number}` > last };
  });
  const highest = Math.max(1, ...months.flatMap(({ values }) => values.map(({ value }) => value)));
  const step = 10 ** Math.floor(Math.log10(highest));
  const most = Math.ceil(highest / step) * step;
  return (
    <>
      <p className="legend note">
        {years.map((each) => (
          <span key={each}>{each}</span>
        ))}
      </p>
      <div className="months">
        <div className="months-axis note" aria-hidden>
          {[most, most / 2, 0].map((value) => (
            <span key={value}>{amount(value, measure)}</span>
          ))}
        </div>
        {months.map(({ name, values, outside }) => {
          const label = values
            .map(({ period, value }) => `${periodLabel(period)}: ${amount(value, measure)}`)
            .join("\n");
          return (
            <div
              key={name}
              className="month"
              role="img"
              title={label}
              aria-label={label}
              data-outside={outside || undefined}
            >
              <div className="month-bars">
                {values.map(({ period, value }) => (
                  <span key={period} style={{ blockSize: share(value, most) }} />
                ))}
              </div>
              <span className="note">
                {name.charAt(0)}
                <span className="roomy">{name.slice(1, 3)}</span>
              </span>
            </div>
          );
        })}
      </div>
    </>
  );
}

export const Figure = memo(function Figure({
  dimension,
  ...props
}: FigureProps & { dimension?: Dimension }): ReactNode {
  if (!dimension) return <Total {...props} />;
  return dimension === "month" ? <Months {...props} /> : <Bars {...props} dimension={dimension} />;
});

const day = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export function LatestOrders({ filter }: { filter: Filter }): ReactNode {
  const latest = select(filter).slice(-6).reverse();
  return (
    <table className="orders">
      <thead>
        <tr>
          <th>Date</th>
          <th>Customer</th>
          <th className="roomy">Product</th>
          <th className="roomy">Channel</th>
          <th className="number">Revenue</th>
        </tr>
      </thead>
      <tbody>
        {latest.map(({ id, date, customer, product, channel, revenue }) => (
          <tr key={id}>
            <td>{day.format(new Date(date))}</td>
            <td>{customer}</td>
            <td className="roomy">{product}</td>
            <td className="roomy">{channel}</td>
            <td className="number">{amount(revenue / 100, "revenue")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
