import { type ReactNode, useState } from "react";
import { valueText } from "../../../core/json.js";
import { jsonText, mark, typedText } from "../form/draft.js";
import { type ControlProps, VERBATIM } from "./control.js";
import { DateControl, fitsDateControl } from "./date.js";

/** About what one line shows on a phone. */
const LINE = 40;

const rowsFor = (text: string): number => Math.min(12, Math.max(2, text.split("\n", 12).length));

export function TextControl({ field, attributes }: ControlProps): ReactNode {
  const text = field.value == null ? "" : valueText(field.value);
  // Decided once, since a change of element would take the caret away.
  const [long] = useState(field.long || text.length > LINE);
  const [dated] = useState(() => fitsDateControl(field, text));
  const [hadLines, setHadLines] = useState(false);
  if (!hadLines && /[\r\n]/.test(text)) setHadLines(true);
  if (dated && fitsDateControl(field, text)) return <DateControl field={field} attributes={attributes} />;

  // A textarea gives back every line end as \n.
  const lineEnd = text.includes("\r\n") && !/(^|[^\r])\n/.test(text) ? "\r\n" : "\n";
  const shared = {
    ...attributes,
    ...VERBATIM,
    dir: "auto",
    placeholder: field.placeholder,
    onChange: ({ target }: { target: { value: string } }) =>
      field.set(target.value.replaceAll("\n", lineEnd) || field.empty),
  };
  return long || hadLines ? (
    <textarea
      {...shared}
      className="ap-input ap-field-lines"
      rows={rowsFor(text)}
      value={text.replace(/\r\n?/g, "\n")}
    />
  ) : (
    <input {...shared} type="text" className="ap-input" value={text} />
  );
}

/** Not `type="number"`, which rounds a 64-bit id and hides text that it cannot read. */
export function NumberControl({ field, attributes }: ControlProps): ReactNode {
  const { value, draft, orText, empty } = field;
  // Text where a number belongs is in quotes, so that the reader can see what is wrong with "5".
  const shown = value == null ? "" : orText ? valueText(value) : jsonText(value);
  const change = (text: string): void =>
    field.set(text === "" && empty === null ? null : mark({ as: orText ? "scalar" : "number", text }));
  return (
    <input
      {...attributes}
      {...VERBATIM}
      type="text"
      // A phone's decimal pad has no minus sign.
      inputMode={field.unsigned && !orText ? "decimal" : undefined}
      dir="ltr"
      className="ap-input ap-field-number"
      placeholder={field.placeholder}
      value={typedText(draft) ?? shown}
      onChange={({ target }) => change(target.value)}
    />
  );
}

export function JsonControl({ field, attributes }: ControlProps): ReactNode {
  const text = typedText(field.draft) ?? (field.value === undefined ? "" : jsonText(field.value));
  return (
    <textarea
      {...attributes}
      {...VERBATIM}
      dir="ltr"
      className="ap-input ap-field-lines ap-field-json"
      rows={rowsFor(text)}
      placeholder={field.placeholder}
      value={text}
      onChange={({ target }) => field.set(mark({ as: "json", text: target.value }))}
    />
  );
}
