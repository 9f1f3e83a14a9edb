import type { ComponentType } from "react";
import type { Field } from "../form/field.js";

export interface ControlProps {
  field: Field;
  /** For the element that the field's label names. */
  attributes: {
    id: string;
    "aria-describedby": string | undefined;
    "aria-invalid": boolean;
    "aria-required": boolean;
  };
}

export interface StructureProps {
  field: Field;
  /** Draws each field inside. */
  Child: ComponentType<{ field: Field }>;
}

/** Keeps the browser from completing or correcting what must be exact. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false } as const;
