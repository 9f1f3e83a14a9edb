import { AgentChat } from "agentpane";
import { expect } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { manual } from "./events.js";

export const Box = ({ children }) => <div style={{ height: 500, width: 700 }}>{children}</div>;

export const parts = (name) => [...document.querySelectorAll(`[data-part="${name}"]`)];

export const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });

export const composer = () => page.getByRole("textbox", { name: "Message", exact: true });

export async function frames(count = 3) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

export async function say(text) {
  await composer().fill(text);
  await userEvent.keyboard("{Enter}");
}

/** A widget that has been asked a question, with its runs to feed by hand. */
export async function asked(props, transportExtra) {
  const { runs, transport } = manual(transportExtra);
  const view = await render(
    <Box>
      <AgentChat transport={transport} {...props} />
    </Box>,
  );
  await say("Question");
  await expect.poll(() => runs.length).toBe(1);
  return { runs, view, emit: (...events) => runs.at(-1).emit(...events) };
}
