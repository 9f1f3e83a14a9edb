import { fileURLToPath } from "node:url";
import { API, SymbolFlags } from "typescript/sync";
import { entries } from "./entries.js";

const config = fileURLToPath(new URL("../tsconfig.build.json", import.meta.url));

/** Gives what `read` makes of the type checker and the exports of every entry. */
export function readExports(read) {
  const api = new API();
  try {
    const { checker, program } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    const exported = entries.flatMap(({ specifier, source }) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(source))).map((alias) => {
        const symbol = alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
        const isType = Boolean(symbol.flags & (SymbolFlags.Interface | SymbolFlags.TypeAlias));
        const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
        return { specifier, name: alias.name, symbol, type, isType };
      }),
    );
    return read(checker, exported);
  } finally {
    api.close();
  }
}

export const isOptional = (symbol) => Boolean(symbol.flags & SymbolFlags.Optional);

/** Whether a field is declared by this package, and not by React or the DOM. */
export const isOurs = (symbol) =>
  symbol.declarations.some(({ path }) => !path.includes("node_modules") && path.includes("/src/"));

/** The words that a type may be, where it is one of a few. */
export const wordsOf = (type) =>
  (type.isUnionType() ? type.getTypes() : [type]).flatMap((each) => (each.isStringLiteralType() ? each.value : []));
