import type { ReactNode } from "react";
import { useUi } from "../../../ui/scope.js";
import { LongText, Values } from "../../values/values.js";
import { same } from "../same.js";
import { isList } from "../schema/schema.js";
import type { ControlProps } from "./control.js";
import { choiceLabel } from "./select.js";

/** A value to read, in the words that its control would have used. */
export function FixedControl({ field: { value = null, choices, chosen } }: Pick<ControlProps, "field">): ReactNode {
  const { t } = useUi();
  const picked = chosen === undefined ? (isList(value) ? value : [value]) : [chosen];
  const named = picked.flatMap((item) => choices.find((choice) => same(choice.value, item)) ?? []);
  if (named.length > 0 && named.length === picked.length)
    return (
      <div>
        <LongText text={named.map(choiceLabel).join(", ")} />
      </div>
    );
  if (typeof value === "boolean") return <div>{t(value ? "fieldYes" : "fieldNo")}</div>;
  return <div>{value === null ? t("fieldNull") : <Values value={value} />}</div>;
}
