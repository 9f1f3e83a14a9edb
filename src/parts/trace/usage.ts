import type { Usage } from "../../core/parts.js";
import type { Ui } from "../../ui/scope.js";

/** Time, tokens, calls and cost, as far as they are known, each against its budget. */
export function usageText(usage: Usage, { t, format }: Ui): string {
  const { durationMs, inputTokens, outputTokens, calls, cost, currency = "USD", budget = {} } = usage;
  const measure = (
    used: number | undefined,
    most: number | undefined,
    write: (amount: number) => string,
  ): string | false =>
    used !== undefined &&
    (most === undefined ? write(used) : t("usageOfBudget", { used: write(used), budget: write(most) }));
  return [
    measure(durationMs, budget.durationMs, format.duration),
    (inputTokens ?? outputTokens) !== undefined &&
      t("usageTokens", { count: (inputTokens ?? 0) + (outputTokens ?? 0) }),
    measure(calls || undefined, budget.calls, (count) => t("usageCalls", { count })),
    measure(cost, budget.cost, (amount) => format.cost(amount, currency)),
  ]
    .filter(Boolean)
    .join(" · ");
}
