import type { ReactNode } from "react";
import { moveFocus } from "./roving.js";

export interface Tab<Name extends string> {
  readonly name: Name;
  readonly label: string;
  readonly count?: string;
}

interface TabsProps<Name extends string> {
  /** What the tabs choose between, for screen readers. */
  label: string;
  tabs: readonly Tab<Name>[];
  selected: Name | undefined;
  /** Also called for the tab that is already selected, so that a caller may close it. */
  onSelect(name: Name): void;
  /** The id of the element with `role="tabpanel"`. */
  panelId: string;
}

/** Quiet text tabs. Arrow keys move between them, and Enter or Space selects. */
export function Tabs<Name extends string>({ label, tabs, selected, onSelect, panelId }: TabsProps<Name>): ReactNode {
  const stop = tabs.find((tab) => tab.name === selected) ?? tabs[0];
  return (
    <div role="tablist" aria-label={label} className="ap-tabs" onKeyDown={(event) => moveFocus(event, "[role=tab]")}>
      {tabs.map((tab) => (
        <button
          key={tab.name}
          type="button"
          role="tab"
          className="ap-tab"
          aria-selected={tab.name === selected}
          aria-controls={tab.name === selected ? panelId : undefined}
          tabIndex={tab === stop ? 0 : -1}
          onClick={() => onSelect(tab.name)}
        >
          {tab.label} {tab.count && <span className="ap-tab-count">{tab.count}</span>}
        </button>
      ))}
    </div>
  );
}
