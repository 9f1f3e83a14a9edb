import type { ReactNode } from "react";
import { type Json, valueText } from "../../../core/json.js";
import { Dropdown } from "../../../ui/dropdown.js";
import { useUi } from "../../../ui/scope.js";
import { same } from "../same.js";
import type { Choice } from "../schema/schema.js";
import type { ControlProps } from "./control.js";

export function choiceLabel({ value, label }: Choice): string {
  return label ?? (valueText(value) || '""');
}

/** The choices, and after them any of the given values that is not one, so that it too is seen. */
export function withStrays(choices: readonly Choice[], values: readonly Json[]): Choice[] {
  const strays = new Map(values.map((value) => [JSON.stringify(value), value]));
  for (const { value } of choices) strays.delete(JSON.stringify(value));
  const unlisted = [...strays.values()].filter((value) => !choices.some((choice) => same(choice.value, value)));
  return [...choices, ...unlisted.map((value) => ({ value }))];
}

/** For an enum, and for the option of a union. */
export function SelectControl({ field, attributes }: ControlProps): ReactNode {
  const { t } = useUi();
  const union = field.kind === "union";
  const value = union ? field.chosen : field.value;
  const choices = withStrays(field.choices, value == null ? [] : [value]);
  const selected = choices.findIndex((choice) => same(choice.value, value));
  const clearable = !field.required || field.empty === null;
  const choose = (index: number): void => {
    const choice = choices[index];
    field.set(!choice ? field.empty : union ? field.create(index) : choice.value);
  };
  const cleared = t(field.empty === null ? "fieldNull" : "fieldAbsent");
  return (
    <Dropdown
      {...attributes}
      className={selected < 0 ? "ap-select-empty" : ""}
      value={selected}
      onChange={({ target }) => choose(Number(target.value))}
    >
      {(selected < 0 || clearable) && (
        <option value={-1}>{selected < 0 ? field.placeholder || t("fieldChoose") : cleared}</option>
      )}
      {choices.map((choice, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a value of any type is known to the element by its index
        <option key={index} value={index} className="ap-select-option">
          {choiceLabel(choice)}
        </option>
      ))}
    </Dropdown>
  );
}
