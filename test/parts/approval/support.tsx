import { Approval } from "agentpane";
import { StrictMode } from "react";
import { expect, vi } from "vitest";
import { page } from "vitest/browser";
import { render } from "vitest-browser-react";

export const button = (name) => page.getByRole("button", { name, exact: true });
export const field = (name) => page.getByLabelText(name, { exact: true });
export const object = (properties, more = {}) => ({ type: "object", properties, ...more });

/** Draws an open approval, and gives a way to approve it and read what was sent. */
export async function show(schema, values, { part = {}, ...props } = {}) {
  const onAnswer = vi.fn();
  const screen = await render(
    <StrictMode>
      <Approval part={{ id: "a1", tool: "book", schema, values, ...part }} onAnswer={onAnswer} {...props} />
    </StrictMode>,
  );
  await expect.poll(() => screen.container.querySelector("[data-part=approval]:not(:has(.ap-pending))")).toBeTruthy();
  const approve = async (name = "Approve") => {
    await button(name).click();
    expect(onAnswer).toHaveBeenCalledOnce();
    return onAnswer.mock.calls[0][0].values;
  };
  return { ...screen, onAnswer, approve };
}
