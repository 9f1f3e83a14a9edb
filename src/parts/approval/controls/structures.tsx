// Not the index, which imports a validator that the package does not depend on, and so fails a host's build.
import getDefaultRegistry from "@rjsf/core/lib/getDefaultRegistry.js";
import {
  type ArrayFieldItemTemplateProps,
  type ArrayFieldTemplateProps,
  createSchemaUtils,
  type FieldProps,
  type ObjectFieldTemplateProps,
  type Registry,
  type RJSFSchema,
  type ValidatorType,
} from "@rjsf/utils";
import { Plus, X } from "lucide-react";
import { type ComponentType, createContext, Fragment, type ReactNode, useContext } from "react";
import { Button } from "../../../ui/button.js";
import { useUi } from "../../../ui/scope.js";
import { BLANK } from "../form/draft.js";
import type { Field } from "../form/field.js";
import { CONTROL, changeThenFocus } from "./focus.js";

/*
 * rjsf's object and array fields lay out groups, lists and tuples, with the templates below. They are given an outline
 * of one level and no values, because its Form fills in defaults and drops data when a condition changes.
 */

export interface StructureProps {
  field: Field;
  /** Draws each field inside. */
  Child: ComponentType<{ field: Field }>;
}

const StructureContext = createContext<StructureProps | undefined>(undefined);

const useStructure = (): StructureProps => useContext(StructureContext) as StructureProps;

/** Keeps its place among the others, even if it looks like an index, and is never `__proto__`. */
const outlineKey = ({ key }: Field): string => `.${key}`;

export function AddButton({ label, disabled, onAdd }: { label: string; disabled?: boolean; onAdd(): void }): ReactNode {
  const { t } = useUi();
  const added = `:scope > .ap-field-body > :is(.ap-field-row:last-of-type, .ap-field) :is(${CONTROL})`;
  return (
    <Button
      icon={Plus}
      className="ap-field-add"
      aria-label={t("fieldAddNamed", { label })}
      aria-disabled={disabled}
      onClick={({ currentTarget }) => disabled || changeThenFocus(currentTarget.closest(".ap-field"), onAdd, added)}
    >
      {t("fieldAdd")}
    </Button>
  );
}

export function RemoveButton({ label, onRemove }: { label: string; onRemove(): void }): ReactNode {
  const { t } = useUi();
  const add = ":scope > .ap-field-body > .ap-field-add";
  return (
    <Button
      icon={X}
      label={t("fieldRemoveNamed", { label })}
      onClick={({ currentTarget }) => changeThenFocus(currentTarget.closest(".ap-field"), onRemove, add)}
    />
  );
}

function ChildField({ name, index }: FieldProps): ReactNode {
  const { field, Child } = useStructure();
  const child =
    field.kind === "group" ? field.children.find((each) => outlineKey(each) === name) : field.children[index];
  return child && <Child field={child} />;
}

function GroupTemplate({ properties }: ObjectFieldTemplateProps): ReactNode {
  return properties.map(({ name, content }) => <Fragment key={name}>{content}</Fragment>);
}

function RowsTemplate({ items, onAddClick }: ArrayFieldTemplateProps): ReactNode {
  const { field } = useStructure();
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
  const { field } = useStructure();
  return (
    <div className="ap-field-row">
      {children}
      {buttonsProps.hasRemove && !field.readOnly && (
        <RemoveButton label={field.children[index]?.label ?? ""} onRemove={() => buttonsProps.onRemoveItem()} />
      )}
    </div>
  );
}

const defaults = getDefaultRegistry();
const { ObjectField, ArrayField } = defaults.fields as Record<"ObjectField" | "ArrayField", ComponentType<FieldProps>>;

const registry: Registry = {
  ...defaults,
  fields: { ...defaults.fields, SchemaField: ChildField },
  templates: {
    ...defaults.templates,
    ObjectFieldTemplate: GroupTemplate,
    ArrayFieldTemplate: RowsTemplate,
    ArrayFieldItemTemplate: RowTemplate,
  },
  // An outline has no conditions, which is all that rjsf would ask a validator about.
  schemaUtils: createSchemaUtils({} as ValidatorType, {}),
};

const ignore = (): void => {};
const common = { registry, name: "", fieldPathId: { $id: "", path: [] }, onBlur: ignore, onFocus: ignore };

export function Structure(props: StructureProps): ReactNode {
  const { kind, label, children, fixedRows, readOnly, create, set } = props.field;
  if (kind !== "list" && children.length === 0) {
    const absent = props.field.value == null && !readOnly;
    return absent && <AddButton label={label} onAdd={() => set(create())} />;
  }
  const outline: RJSFSchema =
    kind === "group"
      ? { properties: Object.fromEntries(children.map((child) => [outlineKey(child), {}])) }
      : { items: kind === "list" ? {} : Array.from({ length: fixedRows }, () => ({})), additionalItems: {} };
  // Rows are known to rjsf by their index, so anything else is one that it has just added.
  const setRows = (rows: unknown[]): void =>
    set(
      rows.map((row) => {
        const draft = typeof row === "number" ? children[row]?.draft : create();
        return draft === undefined ? BLANK : draft;
      }),
    );
  return (
    <StructureContext.Provider value={props}>
      {kind === "group" ? (
        <ObjectField {...common} schema={outline} onChange={ignore} />
      ) : (
        <ArrayField {...common} schema={outline} formData={[...children.keys()]} onChange={setRows} />
      )}
    </StructureContext.Provider>
  );
}
