import type { ReactNode } from "react";
import type { StructureProps } from "./control.js";
import { MapRows } from "./map.js";
import { AddButton } from "./row-buttons.js";
import { Rows } from "./rows.js";

/** What is inside a group, list, tuple or map. */
export function Structure({ field, Child }: StructureProps): ReactNode {
  const { kind, label, value, children, readOnly } = field;
  if (kind === "map") return <MapRows field={field} Child={Child} />;
  if (kind !== "list" && children.length === 0) {
    return value == null && !readOnly && <AddButton label={label} onAdd={() => field.set(field.create())} />;
  }
  if (kind === "group") return children.map((child) => <Child key={child.key} field={child} />);
  return <Rows field={field} Child={Child} />;
}
