import { ArrowDown } from "lucide-react";
import { memo, type ReactNode, useCallback, useEffect, useRef } from "react";
import { useChatState, useChatStore } from "../react/hooks.js";
import { Button } from "../ui/button.js";
import { lazyChunk, Pending } from "../ui/lazy.js";
import { useUi } from "../ui/scope.js";
import type { EarlierProps } from "./earlier-messages.js";
import { MessageView } from "./message.js";
import { useFollow } from "./use-follow.js";

/** A longer thread draws only its latest messages and those near the viewport. */
const LONG = 40;
const LATEST = 6;
const ESTIMATED_HEIGHT = 160;

const useEarlierMessages = lazyChunk(async () => (await import("./earlier-messages.js")).EarlierMessages);

const Earlier = memo(function Earlier(props: EarlierProps): ReactNode {
  const { value: Messages, ...pending } = useEarlierMessages();
  if (Messages) return <Messages {...props} />;
  return (
    <div className="ap-earlier ap-earlier-pending" style={{ blockSize: props.count * props.estimate }}>
      <Pending {...pending} />
    </div>
  );
});

/** The messages, in a scroller that follows the stream. `children` stand in for them while there are none. */
export function Thread({ children }: { children: ReactNode }): ReactNode {
  const { t, part } = useUi();
  const store = useChatStore();
  const messages = useChatState((state) => state.messages);
  const scroller = useRef<HTMLDivElement>(null);
  const { away, jump } = useFollow(
    scroller,
    useCallback(() => store.getState().running, [store]),
  );

  const last = messages.at(-1);
  // A new question or a retry is the reader's own doing, and they want to see its answer. Turning to an old one is not.
  const seen = useRef(new Set<string>());
  useEffect(() => {
    if (!last || seen.current.has(last.id)) return;
    seen.current.add(last.id);
    jump();
  }, [last, jump]);

  const first = messages.length > LONG ? messages.length - LATEST : 0;
  const empty = messages.length === 0;
  return (
    <div className="ap-thread-frame">
      <section
        ref={scroller}
        {...part("thread", first ? "ap-thread ap-thread-long" : "ap-thread", empty ? "empty" : undefined)}
        aria-label={t("thread")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
      >
        <div className="ap-column ap-thread-content">
          {first > 0 && (
            <Earlier count={first} lastId={messages[first - 1]?.id} estimate={ESTIMATED_HEIGHT} scroller={scroller} />
          )}
          {messages.slice(first).map((message) => (
            <MessageView key={message.id} message={message} last={message === last} />
          ))}
          {empty && children}
        </div>
      </section>
      {away && !empty && (
        <div {...part("jump", "ap-jump")}>
          <Button
            icon={ArrowDown}
            label={t("jump")}
            onClick={() => {
              jump();
              scroller.current?.focus({ preventScroll: true });
            }}
          />
        </div>
      )}
    </div>
  );
}
