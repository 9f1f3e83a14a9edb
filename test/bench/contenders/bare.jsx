import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** A scroller that stays at its end, in the cheapest way that we know. Gives the element to draw in. */
export function followedContent(host) {
  host.innerHTML = '<div class="scroller"><div></div></div>';
  const scroller = host.firstChild;
  new ResizeObserver(() => {
    scroller.scrollTop = scroller.scrollHeight;
  }).observe(scroller.firstChild);
  return scroller.firstChild;
}

/** A Markdown renderer alone, with no store, thread or composer around it. */
export const bare = (View) => ({
  prepare() {},
  mount(host) {
    const root = createRoot(followedContent(host));
    let text = "";
    const draw = (streaming) => flushSync(() => root.render(<View text={text} streaming={streaming} />));
    return {
      ask() {},
      append(more) {
        text += more;
        draw(true);
      },
      finish: () => draw(false),
      unmount: () => root.unmount(),
    };
  },
});
