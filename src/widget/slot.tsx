import { type ComponentType, type ReactNode, useContext } from "react";
import type { Message } from "../core/message.js";
import type { Part } from "../core/parts.js";
import { Boundary } from "../ui/boundary.js";
import { useUi } from "../ui/scope.js";
import { ViewStateScope } from "../ui/view-state.js";
import { RenderersContext } from "./settings.js";

interface SlotProps<Props> {
  of: ComponentType<Props>;
  props: Props;
}

function Call<Props>({ of, props }: SlotProps<Props>): ReactNode {
  return (of as (props: Props) => ReactNode)(props);
}

/** What stands in for anything that throws while it is drawn. */
export function DrawFailed(): ReactNode {
  const { t, part } = useUi();
  return <div {...part("error", "ap-notice")}>{t("drawFailed")}</div>;
}

/**
 * Draws one of the host's components. One written inline is a new function at each render, which React would mount
 * afresh. So it is called from a component of ours, and only counts as another one when its code differs.
 */
export function Slot<Props extends object>({ of: Component, props }: SlotProps<Props>): ReactNode {
  const plain = typeof Component === "function" && !Component.prototype?.isReactComponent;
  return (
    <div className="ap-foreign">
      <Boundary fallback={<DrawFailed />} resetKey={"part" in props ? props.part : undefined}>
        {plain ? <Call key={String(Component)} of={Component} props={props} /> : <Component {...props} />}
      </Boundary>
    </div>
  );
}

/** Gives the host's drawing of a part, or nothing where the host has no renderer for its kind. */
export function useHostView(message: Message): (part: Part) => ReactNode {
  const renderers = useContext(RenderersContext);
  return (part) => {
    const renderer = renderers && Object.hasOwn(renderers, part.kind) ? renderers[part.kind] : undefined;
    return (
      renderer && (
        <ViewStateScope key={part.id} name={part.id}>
          <Slot of={renderer} props={{ part, message }} />
        </ViewStateScope>
      )
    );
  };
}
