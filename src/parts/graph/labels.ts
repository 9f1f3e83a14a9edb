import type { Core, NodeSingular, SingularElementArgument } from "cytoscape";

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const MOST_LABELS = 80;
const LONGEST = 28;
const EDGE_GAP = 4;
/** The nodes and edges of a small graph are never drawn smaller than at this zoom, within reason. */
const LEGIBLE_ZOOM = 0.7;
const MOST_MAGNIFIED = 3;

export function shortLabel(label: string): string {
  const characters = [...label.slice(0, LONGEST * 4).replace(/\s+/g, " ")];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join("")}…` : characters.join("");
}

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/**
 * Labels as much as there is room for, as a map does: at one readable size whatever the zoom, never one over another,
 * and the chosen and best-connected nodes first.
 */
export function placeLabels(cy: Core, fontSize: number): void {
  const [zoom, pan] = [cy.zoom(), cy.pan()];
  const view = { x: cy.width() / 2, y: cy.height() / 2, width: cy.width(), height: cy.height() };
  const taken: Box[] = [];
  const named = cy.collection();
  const offsets = new Map<NodeSingular, { shift: number; side: number }>();
  const widthOf = (item: SingularElementArgument): number => item.data("label").length * fontSize * 0.56;
  const offer = (item: SingularElementArgument, box: Box): boolean => {
    if (taken.length >= MOST_LABELS || !overlap(box, view) || taken.some((other) => overlap(box, other))) return false;
    taken.push(box);
    named.merge(item);
    return true;
  };
  const at = (node: NodeSingular): { x: number; y: number } => ({
    x: node.position("x") * zoom + pan.x,
    y: node.position("y") * zoom + pan.y,
  });
  const weight = (node: NodeSingular): number => (node.hasClass("chosen") ? 1000 : node.data("size"));

  const shown = cy.elements().not(".filtered, .faded");
  // From far off, labels keep further apart, so that they do not bury the nodes.
  const crowded = zoom < 0.6 && shown.length > MOST_LABELS;
  const gap = crowded ? 28 : 2;
  const small = cy.elements().length <= MOST_LABELS;
  const magnify = small ? Math.max(1, Math.min(MOST_MAGNIFIED, LEGIBLE_ZOOM / zoom)) : 1;
  const dots = small ? shown.nodes().map((node): Box => ({ ...at(node), width: 4, height: 4 })) : [];

  for (const node of shown
    .nodes()
    .toArray()
    .sort((a, b) => weight(b) - weight(a))) {
    const { x, y } = at(node);
    if (!overlap({ x, y, width: 0, height: 0 }, view)) continue;
    // A label moves sideways to stay in view, and above its node if below it would cover another or has no room.
    const half = widthOf(node) / 2 + EDGE_GAP;
    const centre = Math.max(half, Math.min(view.width - half, x));
    const away = (node.data("size") * magnify * zoom + fontSize) / 2 + 5;
    const boxOn = (side: number): Box => ({
      x: centre,
      y: y + side * away,
      width: widthOf(node) + gap,
      height: fontSize + gap,
    });
    const buried = (side: number): number => dots.filter((dot) => overlap(dot, boxOn(side))).length;
    const side = (crowded ? [1] : [1, -1])
      .filter((side) => Math.abs(boxOn(side).y - view.y) * 2 < view.height - fontSize)
      .sort((a, b) => buried(a) - buried(b))
      .find((side) => offer(node, boxOn(side)));
    if (side) offsets.set(node, { shift: (centre - x) / zoom, side });
  }
  for (const edge of shown.edges().toArray()) {
    const [from, to, width] = [at(edge.source()), at(edge.target()), widthOf(edge)];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const fits = edge.hasClass("chosen") || edge.isLoop() || length > width + 32 * zoom;
    if (width === 0 || !fits || crowded) continue;
    const { x, y } = edge.renderedMidpoint() ?? from;
    const extent = (span: number): number => Math.max(fontSize, (width * Math.abs(span)) / (length || 1));
    offer(edge, { x, y, width: extent(to.x - from.x), height: extent(to.y - from.y) });
  }
  cy.batch(() => {
    if (small) cy.elements().data({ magnify });
    cy.elements(".named").not(named).removeClass("named");
    for (const [node, offset] of offsets) node.data(offset);
    named.data("scale", 1 / zoom).addClass("named");
  });
}
