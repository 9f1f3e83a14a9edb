/** The most that a form takes on. Each is far above real use; past one, the card says what it left undone. */
export const formLimits = {
  /** Subschemas in one schema. */
  subschemas: 5_000,
  /** Steps in checking and laying out the values once, where a step is about one subschema applied to one value. */
  steps: 300_000,
  /** Fields drawn. What is left over is edited as JSON. */
  fields: 1_000,
  /** Rows or keys drawn for one list or object. A longer one is edited as JSON. */
  rows: 200,
  /** Characters in one editor. A longer value is shown, and sent as it is. */
  text: 200_000,
} as const;

export class OverBudget extends Error {}

/** Counts work, and throws `OverBudget` once there has been too much. */
export type Spend = (amount: number) => void;

export function createBudget(limit: number): Spend {
  let left = limit;
  return (amount) => {
    left -= amount;
    if (left < 0) throw new OverBudget();
  };
}
