import type { Theme } from "agentpane";

const pair = (light: string, dark: string): { light: string; dark: string } => ({ light, dark });

/** Looks that are made from the `theme` prop alone. Each has a light and a dark side. */
export const presets = {
  default: { label: "Default", theme: {} },
  iris: {
    label: "Iris",
    theme: {
      accent: pair("#5b3df5", "#b3a4ff"),
      canvas: pair("#f8f6ff", "#17132b"),
      raised: pair("#ffffff", "#231d40"),
      sunken: pair("#e9e4ff", "#2b2450"),
      text: pair("#1e1743", "#efebff"),
      muted: pair("#5d5588", "#b0a8d8"),
      line: pair("#ddd6f8", "#372f61"),
      controlEdge: pair("#8a80bd", "#7f75b5"),
      series: [pair("#5b3df5", "#b3a4ff"), pair("#e8590c", "#ffa94d"), pair("#0c8599", "#66d9e8")],
      radius: 22,
      shadow: "0 8px 28px rgb(91 61 245 / 0.16)",
    },
  },
  gazette: {
    label: "Gazette",
    theme: {
      accent: pair("#9a2617", "#f0a08a"),
      canvas: pair("#fbf3e4", "#211a13"),
      raised: pair("#fffaf0", "#2c231a"),
      sunken: pair("#f1e4cb", "#17110c"),
      text: pair("#2b2014", "#f3e7d3"),
      muted: pair("#68553d", "#bba88c"),
      line: pair("#dcc9a6", "#45382a"),
      controlEdge: pair("#8f7a5b", "#8a775c"),
      series: [pair("#9a2617", "#f0a08a"), pair("#2f5d73", "#8fc1d9"), pair("#a87a12", "#e3c16f")],
      fontFamily: "Charter, Georgia, 'Liberation Serif', serif",
      fontSize: 17,
      radius: 2,
      shadow: "none",
    },
  },
  console: {
    label: "Console",
    theme: {
      accent: pair("#0a6b2d", "#4ade80"),
      canvas: pair("#ffffff", "#050806"),
      raised: pair("#ffffff", "#0c130e"),
      sunken: pair("#e8f3ea", "#12211a"),
      text: pair("#07130b", "#c9f7d6"),
      muted: pair("#43594a", "#7fb08d"),
      line: pair("#9db3a3", "#24452f"),
      controlEdge: pair("#07130b", "#4f8a61"),
      series: [pair("#0a6b2d", "#4ade80"), pair("#b45309", "#fbbf24"), pair("#1d4ed8", "#7dd3fc")],
      fontFamily: "ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace",
      fontSize: 14,
      density: "compact",
      radius: 0,
      shadow: "none",
    },
  },
} as const satisfies Record<string, { label: string; theme: Theme }>;
