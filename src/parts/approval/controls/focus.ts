import { flushSync } from "react-dom";

export const CONTROL = "input, select, textarea, [role=switch], [role=combobox], .ap-field-add";

/** Makes a change that removes the button that was pressed, or adds a control, and then moves focus in `scope`. */
export function changeThenFocus(scope: Element | null, change: () => void, selector = `:is(${CONTROL})`): void {
  flushSync(change);
  scope?.querySelector<HTMLElement>(selector)?.focus();
}
