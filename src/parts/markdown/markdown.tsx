import type { RootContent } from "mdast";
import { type ReactNode, useId, useMemo, useRef } from "react";
import { wireId } from "../../core/id.js";
import type { PartFields, SourcePart } from "../../core/parts.js";
import { useStableCallback, useStableJson } from "../../ui/stable.js";
import { KeepSelection } from "../code/keep-selection.js";
import { type Lookup, LookupContext } from "./context.js";
import { Drawn } from "./draw.js";
import { Footnotes } from "./footnotes.js";
import { Groups, inOrder } from "./groups.js";
import type { MarkdownOptions } from "./options.js";
import { indexReferences } from "./references.js";
import { useReading } from "./use-reading.js";

export interface MarkdownProps extends MarkdownOptions {
  /** The whole text so far. */
  text: string;
  /** Whether more text is still to come, so that half-written syntax is held back. Default false. */
  streaming?: boolean;
  /** What `[^id]` may cite. A source's number is its place here, from 1. Default: none. */
  sources?: readonly PartFields<SourcePart>[];
  /** Called when the reader clicks a citation. Without it, citations are not buttons. */
  onCite?(citation: { id: string }): void;
}

const drawBlocks = (blocks: readonly RootContent[]): ReactNode => (
  <div className="ap-markdown-blocks">
    {inOrder(blocks, (node) => node.type !== "footnoteDefinition" && <Drawn node={node} />)}
  </div>
);

export function MarkdownView({ text, math = false, streaming = false, ...props }: MarkdownProps): ReactNode {
  const { blocks, references, unfinished } = useReading(String(text ?? ""), math, streaming);
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  const onCite = useStableCallback(props.onCite);
  const sources = useStableJson(
    props.sources?.map((source, at) => [`${wireId(source)}`, { number: at + 1, title: source.title }] as const),
  );
  const lookup = useMemo(
    (): Lookup => ({ ...indexReferences(references), sources: new Map(sources?.toReversed()), id, unfinished, onCite }),
    [references, sources, id, unfinished, onCite],
  );

  return (
    <KeepSelection within={root}>
      <div className="ap-markdown" ref={root}>
        <LookupContext.Provider value={lookup}>
          <Groups items={blocks} shared={null} draw={drawBlocks} />
          <Footnotes />
        </LookupContext.Provider>
      </div>
    </KeepSelection>
  );
}
