import type { ReactNode } from "react";
import type { Json } from "../../../core/json.js";
import { useUi } from "../../../ui/scope.js";
import { entriesOf, mark } from "../form/draft.js";
import { type StructureProps, VERBATIM } from "./control.js";
import { AddButton, RemoveButton } from "./row-buttons.js";

/** An object whose keys the reader chooses. They are kept as typed, so two can be the same for a moment. */
export function MapRows({ field, Child }: StructureProps): ReactNode {
  const { t } = useUi();
  const { label, readOnly } = field;
  const entries = entriesOf(field.draft);
  const set = (next: readonly (readonly [string, Json])[]): void => field.set(mark({ as: "entries", entries: next }));
  return (
    <>
      {field.children.map((child, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the key is what the reader is typing
        <div key={index} className="ap-field-row">
          {readOnly ? (
            <bdi className="ap-field-key">{child.key}</bdi>
          ) : (
            <input
              {...VERBATIM}
              type="text"
              dir="auto"
              className="ap-input ap-field-key"
              aria-label={t("fieldEntryKey", { label, number: index + 1 })}
              placeholder={t("fieldEntryKeyHint")}
              value={child.key}
              onChange={({ target }) => set(entries.with(index, [target.value, child.draft ?? null]))}
            />
          )}
          <Child field={child} />
          {!readOnly && (
            <RemoveButton
              label={child.key || t("fieldRow", { label, number: index + 1 })}
              onRemove={() => set(entries.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {!readOnly && (
        <AddButton label={label} disabled={!field.addable} onAdd={() => set([...entries, ["", field.create()]])} />
      )}
    </>
  );
}
