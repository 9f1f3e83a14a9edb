import css from "../styles.css?inline";

const HOST = `
:host { display: block; block-size: 100%; }
:host([hidden]) { display: none; }
:host(:state(floating):not([hidden])) { display: contents; }`;

let sheet: CSSStyleSheet | undefined;

/** The root sets a default for each token, which would hide a value that the page gave to the element. */
function yieldToPage(rules: CSSRuleList, tokens: Set<string>): void {
  for (const rule of rules) {
    if (rule instanceof CSSSupportsRule) yieldToPage(rule.cssRules, tokens);
    if (!(rule instanceof CSSStyleRule) || rule.selectorText !== ":where(.ap-root)") continue;
    for (const token of [...rule.style].filter((name) => name.startsWith("--ap-"))) {
      tokens.add(token);
      rule.style.setProperty(token, `var(--_page${token}, ${rule.style.getPropertyValue(token)})`);
    }
  }
}

/** One for all elements. A constructed stylesheet needs nothing of a Content-Security-Policy. */
function stylesheet(): CSSStyleSheet {
  if (sheet) return sheet;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(HOST + css);
  const tokens = new Set<string>();
  yieldToPage(sheet.cssRules, tokens);
  sheet.insertRule(`:host { ${[...tokens].map((token) => `--_page${token}: var(${token});`).join(" ")} }`);
  return sheet;
}

/** Offers each `data-part` to the page as a `::part()`. */
function exposeParts(records: MutationRecord[]): void {
  for (const { target, addedNodes, type } of records) {
    for (const node of type === "attributes" ? [target] : addedNodes) {
      if (!(node instanceof Element)) continue;
      for (const element of [node, ...node.querySelectorAll("[data-part]")]) {
        const name = element.getAttribute("data-part");
        if (name) element.setAttribute("part", name);
        else element.removeAttribute("part");
      }
    }
  }
}

/** To the page, a key typed in one of our fields comes from the element, and so would set off its shortcuts. */
function keepTyping(event: Event): void {
  const { key, ctrlKey, metaKey, target } = event as KeyboardEvent;
  const typed = !ctrlKey && !metaKey && key !== "Escape" && key !== "Tab";
  if (typed && target instanceof Element && target.matches("input, textarea, select")) event.stopPropagation();
}

export function attachShadow(element: HTMLElement): ShadowRoot {
  const shadow = element.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [stylesheet()];
  new MutationObserver(exposeParts).observe(shadow, { subtree: true, childList: true, attributeFilter: ["data-part"] });
  for (const type of ["keydown", "keypress", "keyup"]) shadow.addEventListener(type, keepTyping);
  return shadow;
}
