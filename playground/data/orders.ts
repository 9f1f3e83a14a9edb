/* The order book of a made-up maker of outdoor gear. The seed is fixed, so the page and the agent hold the same rows. */

export interface Order {
  /** A 64-bit ledger number, which a JavaScript number could not hold. */
  readonly id: bigint;
  /** As in 2025-07-31. */
  readonly date: string;
  readonly region: string;
  readonly customer: string;
  readonly channel: string;
  readonly category: string;
  readonly product: string;
  readonly units: number;
  /** In euro cents, after discount. */
  readonly revenue: number;
  /** In euro cents. */
  readonly cost: number;
}

export const FIRST_YEAR = 2024;
export const LAST_YEAR = 2025;

const MARKETS = [
  { region: "EMEA", orders: [2150, 2290], customers: ["Alpenhaus", "Fjordsport", "Highland Supply", "Montaña Viva"] },
  { region: "AMER", orders: [1900, 1840], customers: ["Cascade Gear", "Maple Trail", "Red Rock Supply", "Tamarack"] },
  { region: "APAC", orders: [1050, 1480], customers: ["Kiwi Tramper", "Outback Depot", "Yamabiko"] },
  { region: "LATAM", orders: [520, 610], customers: ["Andes Equipo", "Trilha Norte"] },
] as const;

const CATALOGUE = [
  { product: "Ridge 2", category: "Tents", price: 329, cost: 181 },
  { product: "Basecamp 4", category: "Tents", price: 549, cost: 324 },
  { product: "Daybreak 22", category: "Packs", price: 89, cost: 37 },
  { product: "Traverse 55", category: "Packs", price: 219, cost: 101 },
  { product: "Squall Shell", category: "Apparel", price: 249, cost: 97 },
  { product: "Ember Fleece", category: "Apparel", price: 99, cost: 35 },
  { product: "Scree Boot", category: "Footwear", price: 189, cost: 98 },
  { product: "Creek Sandal", category: "Footwear", price: 69, cost: 31 },
  { product: "Pocket Stove", category: "Cooking", price: 59, cost: 29 },
  { product: "Camp Kettle", category: "Cooking", price: 39, cost: 17 },
] as const;

const CHANNELS = [
  { channel: "Direct", discount: 0.05, mostUnits: 12 },
  { channel: "Online", discount: 0, mostUnits: 6 },
  { channel: "Distributor", discount: 0.18, mostUnits: 24 },
] as const;

/** How busy each month is, as a share of the busiest. */
const SEASON = [0.52, 0.56, 0.72, 0.86, 0.97, 1, 0.93, 0.82, 0.74, 0.7, 0.9, 0.84];

const DAY = 86_400_000;

function generate(): Order[] {
  let state = 20_240_101;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  /** With a `skew` above 1, the items from `start` on are the likelier ones. */
  const pick = <Item>(items: readonly Item[], skew = 1, start = 0): Item =>
    items[(Math.floor(random() ** skew * items.length) + start) % items.length] as Item;
  const dayIn = (year: number): string => {
    const day = new Date(Date.UTC(year, 0, 1) + Math.floor(random() * 365) * DAY);
    return random() < (SEASON[day.getUTCMonth()] ?? 1) ? day.toISOString().slice(0, 10) : dayIn(year);
  };

  const rows = MARKETS.flatMap(({ region, orders, customers }) =>
    orders.flatMap((count, age) =>
      Array.from({ length: count }, () => {
        const customer = pick<string>(customers, 1.3);
        const { product, category, price, cost } = pick(CATALOGUE, 2, customer.length * 3);
        const { channel, discount, mostUnits } = pick(CHANNELS, 1.2);
        const units = 1 + Math.floor(random() * mostUnits);
        const revenue = Math.round(units * price * 100 * (1 - discount) * (1 + 0.03 * age));
        const date = dayIn(FIRST_YEAR + age);
        return { date, region, customer, channel, category, product, units, revenue, cost: units * cost * 100 };
      }),
    ),
  );
  return rows
    .sort((one, other) => Date.parse(one.date) - Date.parse(other.date))
    .map((row, index) => ({ id: 7_300_000_000_000_000_001n + BigInt(index), ...row }));
}

/** Oldest first. */
export const orders: readonly Order[] = generate();
