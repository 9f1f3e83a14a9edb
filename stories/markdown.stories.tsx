import type { Meta, StoryObj } from "@storybook/react-vite";
import { Markdown } from "agentpane";

export default { title: "Parts/Markdown", component: Markdown } satisfies Meta<typeof Markdown>;

export const Prose: StoryObj<typeof Markdown> = { args: { text: "Revenue rose **12%**." } };
