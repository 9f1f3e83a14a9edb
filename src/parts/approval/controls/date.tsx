import { type ReactNode, useState } from "react";
import type { Field } from "../form/field.js";
import { formats } from "../schema/formats.js";
import type { ControlProps } from "./control.js";

const DATE_TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d)(Z|[+-]\d\d:\d\d|)$/;

/** Whether the browser's picker can show all of this text. It is blank for anything else. */
export function fitsDateControl({ format }: Field, text: string): boolean {
  if (format !== "date" && format !== "date-time") return false;
  return (
    text === "" || (formats[format](text) && !text.startsWith("0000") && (format === "date" || DATE_TIME.test(text)))
  );
}

function readerZone(local: string): string {
  const minutes = -new Date(local).getTimezoneOffset();
  const pad = (number: number): string => String(Math.floor(number)).padStart(2, "0");
  return minutes ? `${minutes < 0 ? "-" : "+"}${pad(Math.abs(minutes) / 60)}:${pad(Math.abs(minutes) % 60)}` : "Z";
}

/** A time stays in the zone that it was proposed in, which is shown beside it. A new one is in the reader's. */
export function DateControl({ field, attributes }: ControlProps): ReactNode {
  const text = typeof field.value === "string" ? field.value : "";
  const [, local = text, zone] = DATE_TIME.exec(text) ?? [];
  const [firstZone] = useState(zone);
  const timed = field.format === "date-time";
  const write = (picked: string): string =>
    timed ? `${picked.slice(0, 19).padEnd(19, ":00")}${firstZone ?? readerZone(picked)}` : picked;
  return (
    <div className="ap-field-inline">
      <input
        {...attributes}
        type={timed ? "datetime-local" : "date"}
        max={timed ? "9999-12-31T23:59:59" : "9999-12-31"}
        className="ap-input ap-field-date"
        value={timed ? local.replace(/(:\d\d):00$/, "$1") : local}
        onChange={({ target }) => field.set(target.value ? write(target.value) : field.empty)}
        onBlur={({ target }) => {
          // Half a date is no value, and must not look like one.
          if (target.validity.badInput) target.value = "";
        }}
      />
      <bdi className="ap-meta">{zone ? `UTC${zone === "Z" ? "" : zone}` : field.placeholder}</bdi>
    </div>
  );
}
