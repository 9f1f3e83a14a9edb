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

/** Keeps the browser from completing or correcting what must be exact. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false } as const;
