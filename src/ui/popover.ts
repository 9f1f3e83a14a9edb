import { type RefObject, useEffect, useRef } from "react";

const GAP = 4;
const EDGE = 8;

function place(popover: HTMLElement, anchor: Element, align: "start" | "end"): void {
  const box = anchor.getBoundingClientRect();
  const below = innerHeight - box.bottom - GAP - EDGE;
  const above = box.top - GAP - EDGE;
  const down = popover.scrollHeight <= below || below >= above;
  popover.style.minWidth = `${box.width}px`;
  popover.style.maxHeight = `${Math.min(320, down ? below : above)}px`;
  const fromLeft = (align === "start") === (getComputedStyle(anchor).direction === "ltr");
  const left = fromLeft ? box.left : box.right - popover.offsetWidth;
  popover.style.left = `${Math.max(EDGE, Math.min(left, innerWidth - popover.offsetWidth - EDGE))}px`;
  popover.style.top = `${down ? box.bottom + GAP : box.top - GAP - popover.offsetHeight}px`;
}

/**
 * Makes the button before a native popover open it, and keeps the two together. A popover is in the top layer, so nothing
 * clips it, yet stays inside the root, so it has the tokens and works in a shadow root or a modal dialog.
 */
export function usePopover(align: "start" | "end", firstFocus: string): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const popover = ref.current;
    const trigger = popover?.previousElementSibling;
    if (!popover || !(trigger instanceof HTMLButtonElement)) return;
    // Not a prop, which React 18 and 19 spell differently.
    trigger.popoverTargetElement = popover;
    let frame = 0;
    const follow = (): void => {
      place(popover, trigger, align);
      frame = requestAnimationFrame(follow);
    };
    const beforeToggle = (event: ToggleEvent): void => {
      cancelAnimationFrame(frame);
      if (event.newState !== "open") return;
      frame = requestAnimationFrame(() => {
        follow();
        popover.querySelector<HTMLElement>(firstFocus)?.focus({ preventScroll: true });
      });
    };
    popover.addEventListener("beforetoggle", beforeToggle);
    return () => {
      cancelAnimationFrame(frame);
      popover.removeEventListener("beforetoggle", beforeToggle);
    };
  }, [align, firstFocus]);
  return ref;
}
