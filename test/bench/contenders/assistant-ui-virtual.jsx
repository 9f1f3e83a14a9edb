// assistant-ui ships no virtual list. Its guide has one made of react-virtual and messages drawn by id, as here.
import { ThreadPrimitive, unstable_useThreadMessageIds as useThreadMessageIds } from "@assistant-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useLayoutEffect, useRef } from "react";
import { assistantUi, COMPONENTS } from "./assistant-ui-chat.jsx";

const ESTIMATE = 100;

function Messages() {
  const ids = useThreadMessageIds();
  const scroller = useRef(null);
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index) => ids[index], [ids]),
    estimateSize: () => ESTIMATE,
    initialOffset: ids.length * ESTIMATE,
    overscan: 2,
    useFlushSync: false,
  });
  // The observer below holds the end, and the list would correct the position a second time.
  list.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  useLayoutEffect(() => {
    const element = scroller.current;
    const observer = new ResizeObserver(() => {
      element.scrollTop = element.scrollHeight;
    });
    observer.observe(element.firstChild, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  const rows = list.getVirtualItems();
  return (
    <div className="scroller" ref={scroller} style={{ overflowAnchor: "none" }}>
      <div style={{ paddingTop: rows[0]?.start, paddingBottom: list.getTotalSize() - (rows.at(-1)?.end ?? 0) }}>
        {rows.map(({ key, index }) => (
          <div key={key} ref={list.measureElement} data-index={index} style={{ display: "flow-root" }}>
            <ThreadPrimitive.Unstable_MessageById messageId={key} components={COMPONENTS} />
          </div>
        ))}
      </div>
    </div>
  );
}

export const { prepare, mount } = assistantUi(Messages);
