import { Component, type ReactNode, type RefObject } from "react";

/** One end of a selection: for its node and each ancestor in turn, the text in there that comes before it. */
type Trail = { node: Node; before: string }[];
type Point = [node: Node, offset: number];
type Snapshot = { point: Point; trail: Trail }[] | null;

/** The selection's start and end, inside a shadow root too. */
function selectedPoints(root: Element): Point[] {
  const selection = root.ownerDocument.getSelection();
  if (!selection?.rangeCount) return [];
  const tree = root.getRootNode();
  const composed = tree instanceof ShadowRoot && selection.getComposedRanges?.({ shadowRoots: [tree] })[0];
  const range = composed || selection.getRangeAt(0);
  if (range.collapsed) return [];
  return [
    [range.startContainer, range.startOffset],
    [range.endContainer, range.endOffset],
  ];
}

function trailOf(point: Point, root: Element): Trail {
  const trail: Trail = [];
  const range = new Range();
  range.setEnd(...point);
  for (let node: Node | null = point[0]; node && root.contains(node); node = node.parentNode) {
    range.setStart(node, 0);
    trail.push({ node, before: range.toString() });
  }
  return trail;
}

function follow(trail: Trail): Point | undefined {
  const kept = trail.find(({ node, before }) => node.isConnected && node.textContent?.startsWith(before));
  if (!kept) return undefined;
  let left = kept.before.length;
  const walker = document.createTreeWalker(kept.node, NodeFilter.SHOW_TEXT);
  for (let node = kept.node instanceof Text ? kept.node : walker.nextNode(); node; node = walker.nextNode()) {
    const { length } = node as Text;
    if (left <= length) return [node, left];
    left -= length;
  }
  return undefined;
}

interface KeepSelectionProps {
  within: RefObject<Element | null>;
  children: ReactNode;
}

/**
 * Puts the reader's selection back after an update. React replaces the whole value of a text node that grows, and
 * the browser then moves any end of a selection in it to its start.
 */
export class KeepSelection extends Component<KeepSelectionProps> {
  override getSnapshotBeforeUpdate(): Snapshot {
    const root = this.props.within.current;
    if (!root) return null;
    const ends = selectedPoints(root).map((point) => ({ point, trail: trailOf(point, root) }));
    return ends.some(({ trail }) => trail.length > 0) ? ends : null;
  }

  override componentDidUpdate(_props: KeepSelectionProps, _state: unknown, ends: Snapshot): void {
    const root = this.props.within.current;
    if (!ends || !root) return;
    const now = selectedPoints(root);
    if (ends.every(({ point }, at) => point[0] === now[at]?.[0] && point[1] === now[at]?.[1])) return;
    const [start, end] = ends.map(({ point, trail }) => (trail.length > 0 ? follow(trail) : point));
    const selection = root.ownerDocument.getSelection();
    if (!start || !end || !selection) return;
    if (selection.direction === "backward") selection.setBaseAndExtent(...end, ...start);
    else selection.setBaseAndExtent(...start, ...end);
  }

  override render(): ReactNode {
    return this.props.children;
  }
}
