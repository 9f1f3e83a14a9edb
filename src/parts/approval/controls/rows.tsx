// Not the index, which imports a validator that the package does not depend on, and so fails a host's build.
import ArrayField from "@rjsf/core/lib/components/fields/ArrayField.js";
import type {
  ArrayFieldItemTemplateProps,
  ArrayFieldTemplateProps,
  FieldProps,
  Registry,
  RJSFSchema,
  SchemaUtilsType,
} from "@rjsf/utils";
import { createContext, type ReactNode, useContext } from "react";
import { BLANK } from "../form/draft.js";
import type { StructureProps } from "./control.js";
import { AddButton, RemoveButton } from "./row-buttons.js";

/*
 * rjsf's array field keeps each row's identity as others come and go. It is given an outline of the rows and not their
 * values, because rjsf fills in defaults and drops data when a condition changes.
 */

const RowsContext = createContext<StructureProps | undefined>(undefined);

const useRows = (): StructureProps => useContext(RowsContext) as StructureProps;

function RowField({ index }: FieldProps): ReactNode {
  const { field, Child } = useRows();
  const child = field.children[index];
  return child && <Child field={child} />;
}

function RowsTemplate({ items, onAddClick }: ArrayFieldTemplateProps): ReactNode {
  const { field } = useRows();
  const grows = field.kind === "list" || field.addable || field.children.length > field.fixedRows;
  return (
    <>
      {items}
      {grows && !field.readOnly && (
        <AddButton label={field.label} disabled={!field.addable} onAdd={() => onAddClick()} />
      )}
    </>
  );
}

function RowTemplate({ children, index, buttonsProps }: ArrayFieldItemTemplateProps): ReactNode {
  const { field } = useRows();
  return (
    <div className="ap-field-row">
      {children}
      {buttonsProps.hasRemove && !field.readOnly && (
        <RemoveButton label={field.children[index]?.label ?? ""} onRemove={() => buttonsProps.onRemoveItem()} />
      )}
    </div>
  );
}

/** All that the array field asks about a schema. For an outline the answers are known, which saves loading the rest. */
const schemaUtils: Partial<SchemaUtilsType> = {
  retrieveSchema: (schema) => schema,
  getDefaultFormState: () => undefined,
  getDisplayLabel: () => false,
  isFilesArray: () => false,
  isMultiSelect: () => false,
};

const registry = {
  fields: { SchemaField: RowField },
  templates: { ArrayFieldTemplate: RowsTemplate, ArrayFieldItemTemplate: RowTemplate },
  globalFormOptions: { idPrefix: "", idSeparator: "" },
  rootSchema: {},
  schemaUtils,
} as unknown as Registry;

const ignore = (): void => {};
const common = { registry, name: "", fieldPathId: { $id: "", path: [] }, onBlur: ignore, onFocus: ignore };

/** A list or a tuple. */
export function Rows(props: StructureProps): ReactNode {
  const { kind, children, fixedRows, create, set } = props.field;
  const outline: RJSFSchema = {
    items: kind === "list" ? {} : Array.from({ length: fixedRows }, () => ({})),
    additionalItems: {},
  };
  // Rows are known to rjsf by their index, so anything else is one that it has just added.
  const setRows = (rows: unknown[] = []): void =>
    set(
      rows.map((row) => {
        const draft = typeof row === "number" ? children[row]?.draft : create();
        return draft === undefined ? BLANK : draft;
      }),
    );
  return (
    <RowsContext.Provider value={props}>
      <ArrayField {...common} schema={outline} formData={[...children.keys()]} onChange={setRows} />
    </RowsContext.Provider>
  );
}
