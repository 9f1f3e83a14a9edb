import { expect, waitFor } from "storybook/test";

/** A play function that waits for a lazily loaded view, so that axe checks the view and not its placeholder. */
export function drawn(part: string): (context: { canvasElement: HTMLElement }) => Promise<void> {
  return ({ canvasElement }) =>
    waitFor(() => expect(canvasElement.querySelector(`[data-part="${part}"]`)).not.toBeNull(), { timeout: 30_000 });
}
