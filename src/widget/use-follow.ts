import { type RefObject, useCallback, useEffect, useRef, useState } from "react";

/** A reader who scrolls down to within this many pixels of the end is at the end. */
const NEAR = 24;
/** With nothing more to come, a shorter way back than this is not worth a button over the text. */
const FAR = 160;
/** Controls that make the thread taller at the reader's own wish. */
const OPENERS = '[aria-expanded], [role="tab"], [data-part="citation"], .ap-text-button';

/** Scrolls down to show as much of an element as fits, without losing its top. */
function reveal(scroller: Element, element: Element): void {
  const [view, box] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  scroller.scrollTop += Math.max(0, Math.min(box.bottom - view.bottom + 2 * NEAR, box.top - view.top));
}

interface Follow {
  /** Whether the reader has left the end. */
  away: boolean;
  /** Goes to the end, and follows from there. */
  jump(): void;
}

/** Keeps a scroller at its end as its first child grows, but only while the reader is there. The page is never scrolled. */
export function useFollow(scroller: RefObject<HTMLElement | null>, isRunning: () => boolean): Follow {
  const following = useRef(true);
  const [away, showAway] = useState(false);
  const wasAway = useRef(false);
  // Even a state set to what it was can make React render again, and this is called for every token.
  const setAway = useCallback((next: boolean) => {
    if (next !== wasAway.current) showAway(next);
    wasAway.current = next;
  }, []);
  const lastTop = useRef(0);

  const jump = useCallback(() => {
    const element = scroller.current;
    following.current = true;
    setAway(false);
    if (!element) return;
    element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
  }, [scroller, setAway]);

  useEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const gap = (): number => element.scrollHeight - element.clientHeight - element.scrollTop;
    /** The evidence that the reader has just opened, which grows as its views load. */
    let opened: Element | null | undefined;
    /** Whether the reader has just followed a citation, whose source scrolls itself into view once it has loaded. */
    let citing = false;
    const isFar = (): boolean => gap() > (isRunning() ? NEAR : FAR);
    const onScroll = (): void => {
      const moved = element.scrollTop - lastTop.current;
      lastTop.current = element.scrollTop;
      if (moved === 0) return;
      // Content that shrinks also moves the position up, but leaves no gap.
      if (moved < 0 && gap() > 2) {
        following.current = false;
        opened = undefined;
      } else if (moved > 0 && gap() <= NEAR) {
        following.current = true;
      }
      setAway(!following.current && isFar());
    };
    const observer = new ResizeObserver(() => {
      if (isRunning()) opened = undefined;
      if (opened?.isConnected) {
        following.current = false;
        reveal(element, opened);
        lastTop.current = element.scrollTop;
      }
      if (following.current || (gap() <= 0 && (!citing || isRunning()))) jump();
      else setAway(isFar());
    });
    // A smooth wheel's first pixels would be undone by the next token before any scroll event told of them.
    const onWheel = (event: WheelEvent): void => {
      if (event.deltaY < 0 && !event.ctrlKey && element.scrollTop > 0) following.current = false;
    };
    const onClick = ({ target }: MouseEvent): void => {
      if (!(target instanceof Element) || isRunning()) return;
      if (target.closest(OPENERS)) following.current = false;
      citing = target.matches('[data-part="citation"]');
      opened = target.closest(".ap-evidence > .ap-tabs")?.parentElement;
    };
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    element.addEventListener("scroll", onScroll, options);
    element.addEventListener("wheel", onWheel, options);
    element.addEventListener("click", onClick, options);
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [scroller, jump, isRunning, setAway]);

  return { away, jump };
}
