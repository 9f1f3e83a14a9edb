import type { Meta, StoryObj } from "@storybook/react-vite";
import { Downloads } from "agentpane";
import { drawn } from "./drawn.js";

export default { title: "Parts/Downloads", component: Downloads, play: drawn("downloads") } satisfies Meta<
  typeof Downloads
>;

type Story = StoryObj<typeof Downloads>;

const table = {
  kind: "table",
  title: "Q1/Q2 sales",
  columns: ["region", "revenue"],
  rows: [
    ["North", 1200],
    ["South", 940],
  ],
} as const;

export const FilesAndTables: Story = {
  args: {
    parts: [
      table,
      { ...table, totalRows: 4800 },
      { kind: "file", name: "method.md", text: "# Method\n\nRevenue is net of refunds." },
      { kind: "file", name: "forecast.xlsx", url: "/files/forecast.xlsx", size: 91_000, expiresAt: 1 },
    ],
    onRefreshFile: async () => ({ url: "/files/forecast.xlsx?fresh" }),
  },
};

export const OneTable: Story = { args: { parts: [table] } };

export const Empty: Story = { args: { parts: [] } };
