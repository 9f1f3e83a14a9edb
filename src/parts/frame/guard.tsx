import { type ReactNode, useEffect } from "react";
import { Boundary } from "../../ui/boundary.js";
import { warn } from "../../ui/mistakes.js";
import { useUi } from "../../ui/scope.js";
import { ViewStateScope } from "../../ui/view-state.js";
import type { FrameKind } from "./frame.js";

/** The field that holds a kind's content, what goes in it, and the names that other libraries give it. */
const CONTENT = {
  table: { field: "rows", holds: "a list of rows", others: ["records", "values", "items"] },
  chart: { field: "figure", holds: "{ data, layout }", others: ["data", "layout", "fig", "spec", "rows"] },
  graph: { field: "edges", holds: "a list of { source, target }", others: ["links", "elements", "data"] },
};

function mistakeIn(kind: FrameKind, part: object): string | undefined {
  const { field, holds, others } = CONTENT[kind];
  const given = new Set(Object.entries(part).flatMap(([key, value]) => (value === undefined ? [] : key)));
  const stray = given.has(field) ? undefined : others.find((key) => given.has(key));
  return stray && `a ${kind} part has "${stray}", which is not read. Give it "${field}", with ${holds}.`;
}

/** Stands in for a frame whose content cannot be shown. */
export function Refusal({ kind, title, reason }: { kind: FrameKind; title: unknown; reason: string }): ReactNode {
  return (
    <div {...useUi().part(kind, "ap-frame", "failed")}>
      {typeof title === "string" && title && (
        <div className="ap-frame-title">
          <bdi>{title}</bdi>
        </div>
      )}
      <p role="alert" className="ap-problem">
        {reason}
      </p>
    </div>
  );
}

interface GuardProps {
  kind: FrameKind;
  /** As the host or the agent gave it, so its fields may be anything. */
  part: { readonly title?: unknown };
  children: ReactNode;
}

/** Goes around a framed view: it keeps the reader's state, contains any error, and tells the developer of a wrong field. */
export function Guard({ kind, part, children }: GuardProps): ReactNode {
  const { t } = useUi();
  const mistake = mistakeIn(kind, part);
  useEffect(() => {
    if (mistake) warn(mistake);
  }, [mistake]);
  return (
    <Boundary resetKey={part} fallback={<Refusal kind={kind} title={part.title} reason={t("drawFailed")} />}>
      <ViewStateScope name={kind}>{children}</ViewStateScope>
    </Boundary>
  );
}
