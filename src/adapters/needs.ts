/** Refuses options that lack a text which `example` has, and shows the developer that example. */
export function needs(adapter: string, options: object | undefined, example: Record<string, string>): void {
  const missing = Object.keys(example).filter((name) => {
    const value: unknown = Object(options)[name];
    // An empty url is the page's own address.
    return typeof value !== "string" || (!value && name !== "url");
  });
  if (missing.length === 0) return;
  const shown = Object.entries(example).map(([name, value]) => `${name}: "${value}"`);
  throw new TypeError(
    `agentpane: ${adapter}() needs ${missing.join(" and ")}, as in ${adapter}({ ${shown.join(", ")} }).`,
  );
}
