/** One colour for both schemes, or one for each. Any CSS colour works, `var(--brand)` too. */
export type ThemeColor = string | { readonly light: string; readonly dark: string };

/** The look, as props. Each field but `colorScheme` and `density` sets the `--ap-*` token of the same name. */
export interface Theme {
  /** Default "inherit": the page's own `color-scheme`, so a light page never gets a dark widget. */
  readonly colorScheme?: "inherit" | "light" | "dark" | "system";
  /** Default "comfortable". */
  readonly density?: "compact" | "comfortable";
  /** Links, focus rings and the one filled button. */
  readonly accent?: ThemeColor;
  /** Text on the accent. Default: black or white, whichever reads better. */
  readonly onAccent?: ThemeColor;
  /** The background. Given, it also tints `raised`, `sunken` and `line`. */
  readonly canvas?: ThemeColor;
  /** The composer, open requests and menus. */
  readonly raised?: ThemeColor;
  /** User turns and code. */
  readonly sunken?: ThemeColor;
  /** Prose and titles. */
  readonly text?: ThemeColor;
  /** Secondary text. */
  readonly muted?: ThemeColor;
  /** Hairlines. */
  readonly line?: ThemeColor;
  /** The borders of inputs. */
  readonly controlEdge?: ThemeColor;
  /** What needs the reader. */
  readonly attention?: ThemeColor;
  /** What failed. */
  readonly danger?: ThemeColor;
  /** Up to eight colours for chart series and graph groups: `--ap-series-1` and on. */
  readonly series?: readonly ThemeColor[];
  /** Pixels, or any CSS length. Default 10. */
  readonly radius?: number | string;
  /** The size of prose, from which all other text is scaled. Pixels, or any CSS length. Default 15. */
  readonly fontSize?: number | string;
  /** Default: the host's. */
  readonly fontFamily?: string;
  /** For code. Default: the system's monospace. */
  readonly fontMono?: string;
  /** The `box-shadow` of raised things. */
  readonly shadow?: string;
  /** The most that a line of prose takes. Pixels, or any CSS length. Default "68ch". */
  readonly proseWidth?: number | string;
  /** The most that the thread takes, and so a table or chart. Pixels, or any CSS length. Default 880. */
  readonly dataWidth?: number | string;
}

export const themeFields: readonly (keyof Theme)[] = [
  "colorScheme",
  "density",
  "accent",
  "onAccent",
  "canvas",
  "raised",
  "sunken",
  "text",
  "muted",
  "line",
  "controlEdge",
  "attention",
  "danger",
  "series",
  "radius",
  "fontSize",
  "fontFamily",
  "fontMono",
  "shadow",
  "proseWidth",
  "dataWidth",
];

function cssValue(value: ThemeColor | number): string {
  if (typeof value === "number") return `${value}px`;
  return typeof value === "string" ? value : `light-dark(${value.light}, ${value.dark})`;
}

/** What stands on a canvas of the host's takes its tint, unless the theme says otherwise. */
const ON_CANVAS = {
  "--ap-raised":
    "light-dark(color-mix(in srgb, var(--ap-canvas), white 60%), color-mix(in srgb, var(--ap-canvas), white 5%))",
  "--ap-sunken":
    "light-dark(color-mix(in srgb, var(--ap-canvas), black 5%), color-mix(in srgb, var(--ap-canvas), black 35%))",
  "--ap-line": "color-mix(in srgb, var(--ap-canvas), var(--ap-text) 12%)",
};

/** The custom properties that a theme sets on the root. */
export function themeVariables({ colorScheme, density, series = [], ...tokens }: Theme): Record<string, string> {
  const named = [...Object.entries(tokens), ...series.map((color, index) => [`series-${index + 1}`, color] as const)];
  const variables = Object.fromEntries(
    named
      .filter(([, value]) => value != null)
      .map(([name, value]) => [`--ap-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, cssValue(value)]),
  );
  return tokens.canvas ? { ...ON_CANVAS, ...variables } : variables;
}
