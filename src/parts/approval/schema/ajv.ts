import { Ajv2019 } from "ajv/dist/2019.js";
import { isMultiple } from "./interpreter.js";
import type { Engine, Rulebook } from "./rulebook.js";
import { pointerKeys } from "./schema.js";

/** Validates with compiled code, which needs eval. */
export function createAjv({ rules, formats }: Rulebook): Engine {
  const ajv = new Ajv2019({
    allErrors: true,
    verbose: true,
    ownProperties: true,
    strict: false,
    meta: false,
    validateSchema: false,
    logger: false,
    formats,
  })
    .removeKeyword("multipleOf")
    .addKeyword({
      keyword: "multipleOf",
      type: "number",
      errors: false,
      validate: (step: number, value: number) => isMultiple(value, step),
    })
    .addSchema({ $id: "form", definitions: { ...Object.values(rules) } });

  return (reference, data) => {
    const validate = ajv.getSchema(`form${reference}`);
    if (!validate) throw new Error(`No rule at ${reference}.`);
    if (validate(data)) return [];
    return (validate.errors ?? []).map((error) => ({
      path: [...pointerKeys(error.instancePath), ...(error.propertyName === undefined ? [] : [error.propertyName])],
      keyword: error.keyword,
      rule: error.parentSchema ?? {},
    }));
  };
}
