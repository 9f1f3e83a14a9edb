import type { ChatStore } from "agentpane";
import { Activity, ChevronDown, Palette, PanelRight, Server } from "lucide-react";
import type { ReactNode } from "react";
import type { Recorder } from "../recorder.js";
import { CHOICES, type SettingsProps } from "../settings.js";
import { Inspector } from "./inspector.js";
import { BackendPanel, ThemePanel, WidgetPanel } from "./panels.js";

const PANELS = [
  ["theme", Palette],
  ["widget", PanelRight],
  ["backend", Server],
  ["events", Activity],
] as const;

interface ToolsProps extends SettingsProps {
  recorder: Recorder;
  store: ChatStore;
}

/** The developer's tools, docked under the dashboard. */
export function Tools({ recorder, store, ...props }: ToolsProps): ReactNode {
  const { settings, onChange } = props;
  const { panel } = settings;
  return (
    <section className="tools" aria-label="Playground tools">
      <div className="tools-bar">
        <span className="tools-name">
          <strong>agentpane</strong> playground
        </span>
        {PANELS.map(([name, Icon]) => (
          <button
            key={name}
            type="button"
            className="tools-tab"
            aria-expanded={panel === name}
            onClick={() => onChange({ panel: panel === name ? "none" : name })}
          >
            <Icon size={14} />
            {CHOICES.panel[name]}
          </button>
        ))}
        {panel !== "none" && (
          <button
            type="button"
            className="icon-button"
            aria-label="Close the tools"
            onClick={() => onChange({ panel: "none" })}
          >
            <ChevronDown size={16} />
          </button>
        )}
      </div>
      {panel !== "none" && (
        <div className="tools-panel">
          {panel === "theme" && <ThemePanel {...props} />}
          {panel === "widget" && <WidgetPanel {...props} />}
          {panel === "backend" && <BackendPanel {...props} />}
          {panel === "events" && <Inspector recorder={recorder} store={store} />}
        </div>
      )}
    </section>
  );
}
