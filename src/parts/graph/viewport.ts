import type { Core, NodeCollection } from "cytoscape";

/** Room for labels at the sides and the top, and at the bottom for the zoom buttons too. */
const [SIDE, TOP, BOTTOM] = [32, 24, 60];
/** A fit never enlarges further, or three nodes would fill the view. */
const LARGEST_FIT = 1.25;
const MOST_STRETCH = 3;

const roomIn = (cy: Core): readonly [width: number, height: number] => [
  cy.width() - 2 * SIDE,
  cy.height() - TOP - BOTTOM,
];

/** How much of the view's left and right the details lie over. */
function covered(cy: Core): readonly [left: number, right: number] {
  const view = cy.container()?.getBoundingClientRect();
  const panel = cy.container()?.closest(".ap-graph-stage")?.querySelector(".ap-graph-details")?.getBoundingClientRect();
  if (!view || !panel || panel.width > view.width / 2) return [0, 0];
  return panel.left - view.left < view.right - panel.right
    ? [panel.right - view.left, 0]
    : [0, view.right - panel.left];
}

/** Zooms and pans so that these nodes fill what can be seen of the view. */
export function frameNodes(cy: Core, nodes: NodeCollection): void {
  const [left, right] = covered(cy);
  const [whole, height] = roomIn(cy);
  const width = whole - left - right;
  const { w, h, x1, y1 } = nodes.boundingBox({ includeLabels: false });
  const zoom = Math.max(cy.minZoom(), Math.min(LARGEST_FIT, width / w, height / h));
  const pan = { x: SIDE + left + width / 2 - zoom * (x1 + w / 2), y: TOP + height / 2 - zoom * (y1 + h / 2) };
  cy.viewport({ zoom, pan });
}

/**
 * A layout is wide, so a narrow view has height to spare, which labels can use. Gives how much taller than its layout
 * to draw a graph that is now drawn `current` times as tall. It goes in steps, so that most resizes move no node.
 */
export function stretchFor(cy: Core, current: number): number {
  const [width, height] = roomIn(cy);
  const { w, h } = cy.nodes().boundingBox({ includeLabels: false });
  const filling = height / Math.min(LARGEST_FIT, width / w) / (h / current);
  return width < w ? Math.max(1, Math.min(MOST_STRETCH, Math.floor(filling * 4) / 4)) : 1;
}
