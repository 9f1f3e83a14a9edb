import { ChevronDown } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import type { Json } from "../../../core/json.js";
import { Icon } from "../../../ui/icon.js";
import { usePopover } from "../../../ui/popover.js";
import { moveFocus } from "../../../ui/roving.js";
import { useUi } from "../../../ui/scope.js";
import { excerpt } from "../form/wording.js";
import { same } from "../same.js";
import { isList } from "../schema/schema.js";
import { type ControlProps, VERBATIM } from "./control.js";
import { changeThenFocus } from "./focus.js";
import { choiceLabel, withStrays } from "./select.js";

const FILTER_FROM = 12;
/** How many choices are drawn at a time. */
const PAGE = 200;

export function MultiSelectControl({ field, attributes }: ControlProps): ReactNode {
  const { t, part } = useUi();
  const id = useId();
  const popover = usePopover("start", "input");
  const [open, setOpen] = useState(false);
  const [filter, setFilter] = useState("");
  const [shown, setShown] = useState(PAGE);
  useEffect(() => {
    const element = popover.current;
    // Not a prop, which React 18 does not listen for on a popover.
    const track = (event: ToggleEvent): void => setOpen(event.newState === "open");
    element?.addEventListener("toggle", track);
    return () => element?.removeEventListener("toggle", track);
  }, [popover]);

  const picked = isList(field.value) ? field.value : [];
  const proposed = field.proposed?.value;
  const choices = withStrays(field.choices, [...(isList(proposed) ? proposed : []), ...picked]);
  const isPicked = (value: Json): boolean => picked.some((item) => same(item, value));
  const toggle = (value: Json): void => {
    const next = isPicked(value) ? picked.filter((item) => !same(item, value)) : [...picked, value];
    const asProposed =
      isList(proposed) &&
      proposed.length === next.length &&
      next.every((item) => proposed.some((at) => same(at, item)));
    const emptyAgain = next.length === 0 && proposed == null && field.proposed && !field.required;
    field.set(asProposed ? proposed : emptyAgain ? field.empty : next);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") moveFocus(event, "input");
  };
  const names = picked.map((value) => choiceLabel(choices.find((choice) => same(choice.value, value)) ?? { value }));
  const matches = choices.filter((choice) => choiceLabel(choice).toLowerCase().includes(filter.toLowerCase()));

  return (
    <div className="ap-select">
      <button
        {...attributes}
        type="button"
        role="combobox"
        aria-haspopup="dialog"
        aria-expanded={open}
        aria-controls={id}
        className={`ap-input ap-select-input ${names.length ? "" : "ap-select-empty"}`}
      >
        {names.map((name) => excerpt(name)).join(", ") || field.placeholder || t("fieldChoose")}
      </button>
      <div
        ref={popover}
        id={id}
        popover="auto"
        role="dialog"
        aria-label={t("fieldChoices", { label: field.label })}
        {...part("menu", "ap-popover")}
        onKeyDown={onKeyDown}
        onBlur={({ currentTarget, relatedTarget }) => {
          const next = relatedTarget?.matches("input, button, select, textarea, a") ? relatedTarget : null;
          if (next && !currentTarget.parentElement?.contains(next)) currentTarget.hidePopover();
        }}
      >
        {choices.length > FILTER_FROM && (
          <input
            {...VERBATIM}
            type="search"
            className="ap-input ap-select-filter"
            aria-label={t("fieldFilter")}
            placeholder={t("fieldFilter")}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
        {matches.slice(0, shown).map((choice, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a schema may list a value twice
          <label key={index} className="ap-menu-item">
            <input
              type="checkbox"
              className="ap-select-check"
              checked={isPicked(choice.value)}
              onChange={() => toggle(choice.value)}
            />
            {choiceLabel(choice)}
          </label>
        ))}
        {matches.length > shown && (
          <button
            type="button"
            className="ap-text-button ap-select-note"
            onClick={({ currentTarget }) =>
              changeThenFocus(
                currentTarget.parentElement,
                () => setShown(shown + PAGE),
                `label:nth-of-type(${shown + 1}) input`,
              )
            }
          >
            {t("showMore", { count: Math.min(PAGE, matches.length - shown) })}
          </button>
        )}
        {matches.length === 0 && (
          <p role="status" className="ap-meta ap-select-note">
            {t("fieldNoMatches")}
          </p>
        )}
      </div>
      <Icon of={ChevronDown} className="ap-select-mark" />
    </div>
  );
}
