import type { ReactNode } from "react";
import { Boundary } from "../../ui/boundary.js";
import { useUi } from "../../ui/scope.js";
import { ViewStateScope } from "../../ui/view-state.js";
import { warnOfStrayField } from "../values/stray-field.js";
import { Brief } from "../values/values.js";
import type { FrameKind } from "./frame.js";

/** Stands in for a frame whose content cannot be shown. */
export function Refusal({ kind, title, reason }: { kind: FrameKind; title: unknown; reason: string }): ReactNode {
  return (
    <div {...useUi().part(kind, "ap-frame", "failed")}>
      {typeof title === "string" && title && (
        <div className="ap-frame-title">
          <bdi>
            <Brief text={title} />
          </bdi>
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
  warnOfStrayField(kind, part);
  return (
    <Boundary resetKey={part} fallback={<Refusal kind={kind} title={part.title} reason={t("drawFailed")} />}>
      <ViewStateScope name={kind}>{children}</ViewStateScope>
    </Boundary>
  );
}
