import type { ReactNode } from "react";
import { useUi } from "../../../ui/scope.js";
import type { ControlProps } from "./control.js";

export function ToggleControl({ field, attributes }: ControlProps): ReactNode {
  const { t } = useUi();
  const on = field.value === true;
  const unset = field.value == null;
  return (
    <div className="ap-field-inline">
      <button
        {...attributes}
        type="button"
        role="switch"
        aria-checked={on}
        className="ap-toggle"
        onClick={() => field.set(!on)}
      />
      <span className={unset ? "ap-field-help" : undefined}>
        {unset ? field.placeholder || t("fieldAbsent") : t(on ? "fieldYes" : "fieldNo")}
      </span>
      {unset && field.required && (
        <button
          type="button"
          className="ap-text-button"
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector("button")?.focus();
            field.set(false);
          }}
        >
          {t("fieldSetNo")}
        </button>
      )}
    </div>
  );
}
