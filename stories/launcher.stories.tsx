import type { Meta, StoryObj } from "@storybook/react-vite";
import { type ChatEvent, type ChatHandle, ChatLauncher, type Transport } from "agentpane";
import { browserStorage } from "agentpane/storage";
import { expect, waitFor } from "storybook/test";

/** An agent that gives these events to any question. With no `end` among them, it goes on working. */
function saying(...events: ChatEvent[]): Transport {
  return {
    async *run(_, { signal }) {
      yield* events;
      if (events.at(-1)?.type !== "end") await new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
  };
}

const step: ChatEvent = { type: "part", part: { kind: "step", title: "Counting stock" } };
const answer = saying(step, { type: "text", text: "Leeds has **40 crates**, enough for nine days." }, { type: "end" });

export default {
  title: "Chat/ChatLauncher",
  component: ChatLauncher,
  parameters: { fill: true, docs: { story: { inline: false, height: "640px" } } },
  args: { transport: answer, shape: "popup", suggestions: ["How much stock is in Leeds?", "What is running low?"] },
  argTypes: { shape: { control: "inline-radio", options: ["popup", "drawer"] } },
} satisfies Meta<typeof ChatLauncher>;

type Story = StoryObj<typeof ChatLauncher>;

const question = "How much stock is in Leeds?";
const askWhileClosed = (handle: ChatHandle | null): void => void handle?.store.send({ text: question });

function marked(state: string): Story["play"] {
  return async ({ canvas }) => {
    const button = await canvas.findByRole("button", { name: /Open the assistant/ });
    await waitFor(() => expect(button).toHaveAttribute("data-state", state), { timeout: 20_000 });
  };
}

export const Closed: Story = {};
export const Popup: Story = { args: { defaultOpen: true } };
export const Drawer: Story = { args: { defaultOpen: true, initialPrompt: question, shape: "drawer" } };
export const WithThreads: Story = {
  args: { defaultOpen: true, storage: browserStorage({ name: "launcher-stories" }) },
};
export const Running: Story = { args: { ref: askWhileClosed, transport: saying(step) }, play: marked("running") };

export const Unread: Story = {
  args: { ref: askWhileClosed },
  play: marked("unread"),
};

export const NeedsYou: Story = {
  args: {
    ref: askWhileClosed,
    transport: saying(
      { type: "part", part: { kind: "approval", title: "Reorder for Leeds", values: { crates: 60 } } },
      { type: "end" },
    ),
  },
  play: marked("waiting"),
};
