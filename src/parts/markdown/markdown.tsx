import type { RootContent } from "mdast";
import { type ReactNode, useId, useMemo, useRef } from "react";
import { useStableCallback, useStableJson } from "../../ui/stable.js";
import { KeepSelection } from "../code/keep-selection.js";
import { type Lookup, LookupContext } from "./context.js";
import { Drawn } from "./draw.js";
import { Footnotes } from "./footnotes.js";
import { Groups, inOrder } from "./groups.js";
import type { MarkdownOptions } from "./options.js";
import { type Reading, read } from "./read.js";
import { indexReferences } from "./references.js";

export interface MarkdownProps extends MarkdownOptions {
  text: string;
  /** Whether more text is still to come, so that half-written syntax is held back. Default false. */
  streaming?: boolean;
  /** What `[^id]` may cite. A source's number is its place here, from 1. */
  sources?: readonly { id: string; wireId?: string; title?: string }[];
  /** Called when the reader clicks a citation. */
  onCite?(citation: { id: string }): void;
}

function useReading(text: string, math: boolean, streaming: boolean): Reading {
  // Only a cache: reading on from any earlier reading gives the same result, so a discarded render does no harm.
  const last = useRef<Reading>(undefined);
  return useMemo(() => {
    last.current = read(text, math, streaming, last.current);
    return last.current;
  }, [text, math, streaming]);
}

const drawBlocks = (blocks: readonly RootContent[]): ReactNode => (
  <div className="ap-markdown-blocks">
    {inOrder(blocks, (node) => node.type !== "footnoteDefinition" && <Drawn node={node} />)}
  </div>
);

export function MarkdownView({ text, math = false, streaming = false, ...props }: MarkdownProps): ReactNode {
  const { blocks, references } = useReading(String(text ?? ""), math, streaming);
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  const onCite = useStableCallback(props.onCite);
  const sources = useStableJson(
    props.sources?.map((source) => ({ id: source.wireId ?? source.id, title: source.title })),
  );
  const lookup = useMemo((): Lookup => {
    const numbered = sources?.map((source, at) => [source.id, { number: at + 1, title: source.title }] as const);
    return { ...indexReferences(references), sources: new Map(numbered?.reverse()), id, streaming, onCite };
  }, [references, sources, id, streaming, onCite]);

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
