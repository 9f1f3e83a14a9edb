import type { Meta, StoryObj } from "@storybook/react-vite";
import { FileCard } from "agentpane";
import { drawn } from "./drawn.js";

export default { title: "Parts/FileCard", component: FileCard, play: drawn("file") } satisfies Meta<typeof FileCard>;

type Story = StoryObj<typeof FileCard>;

const plot = `<svg xmlns="http://www.w3.org/2000/svg" width="420" height="160"><path d="M20 130 110 96l90 14 100-56 100-24" fill="none" stroke="#0f6b6b" stroke-width="3"/></svg>`;
/** A WAV header and a tenth of a second of silence. */
const silence = `UklGRkQDAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YSADAACA${"gICA".repeat(266)}gA==`;

export const Document: Story = {
  args: { part: { name: "Quarterly review.pdf", url: "/files/review.pdf", size: 482_000 } },
};

export const Image: Story = { args: { part: { name: "trend.svg", mediaType: "image/svg+xml", text: plot } } };

export const Audio: Story = { args: { part: { name: "Call summary", mediaType: "audio/wav", base64: silence } } };

export const VideoElsewhere: Story = {
  args: { part: { url: "https://media.example.com/walkthrough.mp4", size: 24_000_000 } },
};

export const Expired: Story = {
  args: {
    part: { name: "forecast.xlsx", url: "/files/forecast.xlsx", size: 91_000, expiresAt: 1 },
    onRefreshFile: async () => ({ url: "/files/forecast.xlsx?fresh" }),
  },
};

export const Damaged: Story = { args: { part: { name: "contract.docx", base64: "not base64!" } } };

export const Unavailable: Story = { args: { part: { url: "sandbox:/out/orders.csv" } } };

export const NoPreview: Story = { args: { part: { name: "photo.png", base64: "AAAA" } } };

export const LongName: Story = {
  args: { part: { name: "revenue_by_region_channel_and_product_2031-07-01_to_2031-09-30.parquet", url: "/files/a" } },
};
