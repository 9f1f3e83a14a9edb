import type { Core, NodeSingular, SingularElementArgument } from "cytoscape";

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Where a label may sit beside its node, the best first, as a direction from the node's centre. */
const SIDES = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
] as const;

const MOST_LABELS = 80;
const LONGEST = 28;
/** From the edge of the view, with room for the outline of the letters. */
const EDGE_GAP = 8;
const NODE_GAP = 4;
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
 * and the chosen and best-connected nodes first. In a small graph only the first of them may cover another node.
 */
export function placeLabels(cy: Core, fontSize: number): void {
  const [zoom, pan] = [cy.zoom(), cy.pan()];
  const view = { x: cy.width() / 2, y: cy.height() / 2, width: cy.width(), height: cy.height() };
  const taken: Box[] = [];
  const named = cy.collection();
  const offsets = new Map<NodeSingular, { offsetX: number; offsetY: number }>();
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) return;
  pen.font = `${fontSize}px ${cy.nodes().style("font-family")}`;
  const widthOf = (item: SingularElementArgument): number => pen.measureText(item.data("label")).width;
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
  const dotOf = (node: NodeSingular): Box => {
    const size = node.data("size") * magnify * zoom;
    return { ...at(node), width: size, height: size };
  };
  const dots = small ? shown.nodes().map(dotOf) : [];
  const buried = (box: Box): number => dots.filter((dot) => overlap(dot, box)).length;

  for (const node of shown
    .nodes()
    .toArray()
    .sort((a, b) => weight(b) - weight(a))) {
    const dot = dotOf(node);
    if (!overlap({ ...dot, width: 0, height: 0 }, view)) continue;
    const width = widthOf(node);
    const half = width / 2 + EDGE_GAP;
    const inView = (x: number): number => Math.max(half, Math.min(view.width - half, x));
    const box = SIDES.slice(0, crowded ? 1 : undefined)
      .map((side) => ({
        // Above or below its node, a label moves sideways to stay in view.
        x: side.x ? dot.x + side.x * ((dot.width + width) / 2 + NODE_GAP) : inView(dot.x),
        y: dot.y + side.y * ((dot.height + fontSize) / 2 + NODE_GAP),
        width: width + gap,
        height: fontSize + gap,
      }))
      .filter(({ x, y }) => x === inView(x) && Math.abs(y - view.y) * 2 < view.height - fontSize)
      .sort((a, b) => buried(a) - buried(b))
      .find((box) => (taken.length === 0 || buried(box) === 0) && offer(node, box));
    if (box) offsets.set(node, { offsetX: (box.x - dot.x) / zoom, offsetY: (box.y - dot.y) / zoom });
  }
  for (const edge of crowded ? [] : shown.edges().toArray()) {
    const [from, to, width] = [at(edge.source()), at(edge.target()), widthOf(edge)];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const fits = edge.hasClass("chosen") || edge.isLoop() || length > width + 32 * zoom;
    if (width === 0 || !fits) continue;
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
