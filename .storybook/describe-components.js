import { entries } from "../scripts/entries.js";
import { isOptional, isOurs, readExports, wordsOf } from "../scripts/exports.js";

const main = entries.find(({ specifier }) => specifier === "agentpane");

function describeProp(checker, prop) {
  const type = checker.getNonNullableType(checker.getTypeOfSymbol(prop));
  const raw = checker.typeToString(type);
  const words = wordsOf(type).map((word) => ({ value: JSON.stringify(word) }));
  const name = words.length > 0 ? "enum" : type.getCallSignatures().length > 0 ? "func" : raw;
  const [description, fallback] = checker.getDocumentationCommentOfSymbol(prop).split(/\s+Default "?([\w-]+)"?\.$/);
  return {
    description,
    required: !isOptional(prop),
    defaultValue: fallback && { value: fallback },
    type: { name, raw, value: words.length > 0 ? words : undefined },
  };
}

function describeAll(checker, exported) {
  const components = exported.filter(
    ({ specifier, name, isType }) => specifier === main.specifier && !isType && /^[A-Z]/.test(name),
  );
  return components.map(({ name, symbol, type }) => {
    const props = checker
      .getTypeOfSymbol(type.getCallSignatures()[0].getParameters()[0])
      .getProperties()
      .filter(isOurs);
    return {
      displayName: name,
      description: checker.getDocumentationCommentOfSymbol(symbol),
      props: Object.fromEntries(props.map((prop) => [prop.name, describeProp(checker, prop)])),
    };
  });
}

/**
 * Gives each component the description and props table of its docs page, from the comments on its types.
 * Storybook's own reader sees no props through the function that makes a part work alone.
 */
export const describeComponents = {
  name: "describe-components",
  transform(code, id) {
    if (id !== main.source) return;
    const described = `${code}
      import * as all from "./index.js";
      for (const info of ${JSON.stringify(readExports(describeAll))})
        Object.assign(all[info.displayName], { displayName: info.displayName, __docgenInfo: info });`;
    return { code: described, map: null, moduleSideEffects: true };
  },
};
