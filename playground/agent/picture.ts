import type { Group } from "../data/query.js";

/** A small bar chart as an SVG file. The names come from the order book and hold no markup. */
export function barPicture(groups: readonly Group[]): string {
  const most = Math.max(...groups.map(({ value }) => value));
  const bars = groups.map(({ name, value }, index) => {
    const y = 16 + 28 * index;
    return `<text x="16" y="${y + 13}">${name}</text><rect x="96" y="${y}" width="${Math.round((308 * value) / most)}" height="18" rx="3" fill="#0f7b7b"/>`;
  });
  const size = `width="420" height="${22 + 28 * groups.length}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12"><rect ${size} fill="#fff"/>${bars.join("")}</svg>`;
}
