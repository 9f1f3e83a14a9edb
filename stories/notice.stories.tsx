import type { Meta, StoryObj } from "@storybook/react-vite";
import { Notice } from "agentpane";

export default { title: "Parts/Notice", component: Notice } satisfies Meta<typeof Notice>;

type Story = StoryObj<typeof Notice>;

export const Info: Story = { args: { part: { text: "Figures are as of last night’s load." } } };
export const Warning: Story = {
  args: { part: { level: "warning", text: "The budget was reached, so the search stopped early." } },
};
export const Blocked: Story = {
  args: { part: { level: "error", code: "blocked", text: "PII check: the question holds personal data." } },
};
export const OverALimit: Story = { args: { part: { level: "warning", limit: "rows" } } };
