import { ThreadPrimitive } from "@assistant-ui/react";
import { assistantUi, COMPONENTS } from "./assistant-ui-chat.jsx";

// Its own kit skips the layout and paint of messages that are off screen.

export const { prepare, mount } = assistantUi(() => (
  <ThreadPrimitive.Viewport className="scroller skips-off-screen" scrollToBottomOnRunStart>
    <ThreadPrimitive.Messages components={COMPONENTS} />
  </ThreadPrimitive.Viewport>
));
