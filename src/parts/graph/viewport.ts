import type { Core, NodeCollection } from "cytoscape";

/** Room for labels at the sides and the top, and at the bottom for the zoom buttons too. */
const [SIDE, TOP, BOTTOM] = [32, 24, 60];
/** A fit never enlarges further, or three nodes would fill the view. */
const LARGEST_FIT = 1.25;
const MOST_STRETCH = 2;

const roomIn = (cy: Core): readonly [width: number, height: number] => [
  cy.width() - 2 * SIDE,
  cy.height() - TOP - BOTTOM,
];

/** Zooms and pans so that these nodes fill the view. */
export function frameNodes(cy: Core, nodes: NodeCollection): void {
  const [width, height] = roomIn(cy);
  const { w, h, x1, y1 } = nodes.boundingBox({ includeLabels: false });
  const zoom = Math.max(cy.minZoom(), Math.min(LARGEST_FIT, width / w, height / h));
  cy.viewport({ zoom, pan: { x: SIDE + width / 2 - zoom * (x1 + w / 2), y: TOP + height / 2 - zoom * (y1 + h / 2) } });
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
