import type { ReactNode } from "react";
import { useUi } from "./scope.js";
import { useViewState } from "./view-state.js";

/**
 * How many of a list's items to draw, and the button that adds as many again. A runaway agent can send thousands, and
 * drawing them at once would hang the page.
 */
export function useFold(name: string, count: number, atOnce: number): [shown: number, more: ReactNode] {
  const { t } = useUi();
  const [shown, setShown] = useViewState(`${name} shown`, atOnce);
  const more = count > shown && (
    <button key={name} type="button" className="ap-text-button ap-fold" onClick={() => setShown(shown + atOnce)}>
      {t("showMore", { count: Math.min(atOnce, count - shown) })}
    </button>
  );
  return [shown, more];
}
