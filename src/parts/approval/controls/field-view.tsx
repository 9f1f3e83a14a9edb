import { type ComponentType, createContext, type ReactNode, useContext, useId } from "react";
import type { Json } from "../../../core/json.js";
import { useUi } from "../../../ui/scope.js";
import { LongText } from "../../values/values.js";
import { BLANK } from "../form/draft.js";
import type { Field } from "../form/field.js";
import type { ControlProps } from "./control.js";
import { FixedControl } from "./fixed.js";
import { changeThenFocus } from "./focus.js";
import { MultiSelectControl } from "./multi-select.js";
import { SelectControl } from "./select.js";
import { Structure } from "./structure.js";
import { JsonControl, NumberControl, TextControl } from "./text.js";
import { ToggleControl } from "./toggle.js";

const CONTROLS: Partial<Record<Field["kind"], ComponentType<ControlProps>>> = {
  text: TextControl,
  number: NumberControl,
  json: JsonControl,
  toggle: ToggleControl,
  select: SelectControl,
  union: SelectControl,
  "multi-select": MultiSelectControl,
};

/** Whether changes are marked. In a question there is no proposal to differ from. */
const MarksContext = createContext(true);

function FieldCommands({ field }: { field: Field }): ReactNode {
  const { t } = useUi();
  const edited = useContext(MarksContext) && field.edited;
  const { label, proposed } = field;
  if (!edited && !field.removable) return null;
  const command = (text: string, name: string, draft: Json): ReactNode => (
    <button
      type="button"
      className="ap-text-button"
      aria-label={name}
      onClick={({ currentTarget }) => changeThenFocus(currentTarget.closest(".ap-field"), () => field.set(draft))}
    >
      {text}
    </button>
  );
  const original = proposed?.value === undefined ? BLANK : proposed.value;
  return (
    <span className="ap-field-commands">
      {edited && <span className="ap-field-edited">{t("fieldEdited")}</span>}
      {edited && command(t("fieldReset"), t("fieldResetNamed", { label }), original)}
      {field.removable &&
        !(edited && proposed?.value == null) &&
        command(t("remove"), t("fieldRemoveNamed", { label }), field.value === null ? BLANK : field.empty)}
    </span>
  );
}

function FieldView({ field }: { field: Field }): ReactNode {
  const { t, part } = useUi();
  const id = useId();
  const { kind, label, bare, help, problems, children } = field;
  // The key may be required and its value still be left empty, as null.
  const required = field.required && field.empty !== null;
  const Control = field.readOnly ? undefined : CONTROLS[kind];
  const invalid = problems.length > 0;
  const describedBy = [help && `${id}help`, invalid && `${id}problem`].filter(Boolean).join(" ") || undefined;
  const state = field.missing ? "missing" : invalid ? "invalid" : field.edited ? "edited" : undefined;
  const labelClass = bare ? "ap-spoken" : "ap-field-label";
  // The card already names the form as a whole.
  const whole = field.depth === 0 && kind === "group";
  const grouping =
    Control || whole ? {} : { role: "group", "aria-labelledby": `${id}label`, "aria-describedby": describedBy };

  return (
    <div {...part("field", `ap-field ap-field-of-${kind} ${bare ? "ap-field-bare" : ""}`, state)} {...grouping}>
      <div className="ap-field-head">
        {Control && (
          <label htmlFor={id} className={labelClass}>
            {label}
          </label>
        )}
        {!Control && !whole && (
          <span id={`${id}label`} className={labelClass}>
            {label}
          </span>
        )}
        {required && !bare && !field.readOnly && <span className="ap-field-required" aria-hidden />}
        {kind === "json" && !bare && <span className="ap-meta">{t("fieldJson")}</span>}
        {!bare && <FieldCommands field={field} />}
      </div>
      {help && (
        <p id={`${id}help`} className="ap-field-help">
          <LongText text={help} />
        </p>
      )}
      {Control && (
        <Control
          field={field}
          attributes={{ id, "aria-describedby": describedBy, "aria-invalid": invalid, "aria-required": required }}
        />
      )}
      {(kind === "fixed" || (kind === "union" && !Control)) && <FixedControl field={field} />}
      {kind === "union" && children[0] && <FieldView key={field.chosen} field={children[0]} />}
      {(kind === "group" || kind === "list" || kind === "tuple" || kind === "map") && (
        <div className="ap-field-body">
          <Structure field={field} Child={FieldView} />
        </div>
      )}
      {invalid && (
        <p id={`${id}problem`} className="ap-problem ap-field-problem">
          {problems.join("\n")}
        </p>
      )}
      {bare && <FieldCommands field={field} />}
    </div>
  );
}

export function Fields({ root, marks }: { root: Field; marks: boolean }): ReactNode {
  return (
    <MarksContext.Provider value={marks}>
      <FieldView field={root} />
    </MarksContext.Provider>
  );
}
