import type { Meta, StoryObj } from "@storybook/react-vite";
import { AgentChat } from "agentpane";
import { replay } from "agentpane/core";
import { presets } from "../playground/host/presets.js";
import { drawn } from "./drawn.js";
import { thread, untimed, wholeRun } from "./runs.js";

/** Looks that are made from the `theme` prop alone. The controls show each one's fields. */
export default {
  title: "Chat/Themes",
  component: AgentChat,
  parameters: { fill: true, controls: { include: ["theme"] } },
  args: {
    transport: replay(untimed(wholeRun), { delay: 350 }),
    messages: thread(["Which region grew fastest?", wholeRun]),
  },
  play: drawn("table"),
} satisfies Meta<typeof AgentChat>;

type Story = StoryObj<typeof AgentChat>;

export const Iris: Story = { args: { theme: presets.iris.theme } };
export const Gazette: Story = { args: { theme: presets.gazette.theme } };
export const Console: Story = { args: { theme: presets.console.theme } };
