import type { KeyboardEvent } from "react";

/** Whether a key press is an Enter that sends. Safari ends a composition first, and marks its Enter only by key code. */
export function sendsOnEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing && event.keyCode !== 229;
}
