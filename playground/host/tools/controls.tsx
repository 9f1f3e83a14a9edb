import { type ReactNode, useId } from "react";
import { CHOICES, type Choice, type SettingsProps } from "../settings.js";

interface SegmentsProps<Value extends string> {
  label: string;
  choices: Record<Value, string>;
  value: Value;
  disabled?: boolean;
  onChange(value: Value): void;
}

/** Radio buttons that look like one switch. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  const { label, choices, value, disabled, onChange } = props;
  const name = useId();
  return (
    <fieldset className="segments" aria-label={label} disabled={disabled}>
      {Object.entries<string>(choices).map(([choice, text]) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice as Value)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

/** A control with its name before it. The control carries the same name for screen readers. */
export function Row({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <span aria-hidden>{label}</span>
      <div>{children}</div>
      {hint && <p className="note">{hint}</p>}
    </div>
  );
}

interface ChoiceProps extends SettingsProps {
  name: Choice;
  label: string;
  hint?: string;
  disabled?: boolean;
}

const MOST_SEGMENTS = 4;

/** The control for one setting: a switch if it has few values, else a list. */
export function ChoiceRow({ name, label, hint, disabled, settings, onChange }: ChoiceProps): ReactNode {
  const choices: Record<string, string> = CHOICES[name];
  const value = settings[name];
  const choose = (choice: string): void => onChange({ [name]: choice });
  return (
    <Row label={label} hint={hint}>
      {Object.keys(choices).length <= MOST_SEGMENTS ? (
        <Segments {...{ label, choices, value, disabled }} onChange={choose} />
      ) : (
        <select aria-label={label} value={value} disabled={disabled} onChange={(event) => choose(event.target.value)}>
          {Object.entries(choices).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Row>
  );
}
