import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../../ui/button.js";
import { useUi } from "../../../ui/scope.js";
import { CONTROL, changeThenFocus } from "./focus.js";

const ADDED = `:scope > .ap-field-body > :is(.ap-field-row:last-of-type, .ap-field) :is(${CONTROL})`;
const ADD = ":scope > .ap-field-body > .ap-field-add";

export function AddButton({ label, disabled, onAdd }: { label: string; disabled?: boolean; onAdd(): void }): ReactNode {
  const { t } = useUi();
  return (
    <Button
      icon={Plus}
      className="ap-field-add"
      aria-label={t("fieldAddNamed", { label })}
      aria-disabled={disabled}
      onClick={({ currentTarget }) => disabled || changeThenFocus(currentTarget.closest(".ap-field"), onAdd, ADDED)}
    >
      {t("fieldAdd")}
    </Button>
  );
}

export function RemoveButton({ label, onRemove }: { label: string; onRemove(): void }): ReactNode {
  const { t } = useUi();
  return (
    <Button
      icon={X}
      label={t("fieldRemoveNamed", { label })}
      onClick={({ currentTarget }) => changeThenFocus(currentTarget.closest(".ap-field"), onRemove, ADD)}
    />
  );
}
