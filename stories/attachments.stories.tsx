import type { Meta, StoryObj } from "@storybook/react-vite";
import { AgentChat, type AgentChatProps, type Transport } from "agentpane";
import { replay } from "agentpane/core";
import { userEvent, within } from "storybook/test";

type Story = StoryObj<AgentChatProps>;
type Play = NonNullable<Story["play"]>;

const PATIENT = { timeout: 30_000 };
const transport = replay([{ type: "text", text: "I have read them." }, { type: "end" }], {
  capabilities: { attachments: true },
});

async function picture(): Promise<File> {
  const canvas = new OffscreenCanvas(120, 80);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "#d9822b";
  for (const [index, height] of [30, 55, 42, 70].entries()) context.fillRect(24 + index * 19, 80 - height, 14, height);
  return new File([await canvas.convertToBlob()], "Sales by quarter.png", { type: "image/png" });
}

const attach: Play = async ({ canvasElement }) => {
  const names = ["orders.csv", "Annual report 2030, final version.pdf", "returns.csv", "setup.exe"];
  const files = [await picture(), ...names.map((name) => new File(["x".repeat(48_000)], name))];
  const picker = canvasElement.querySelector("input[type=file]") as HTMLInputElement;
  await userEvent.setup({ applyAccept: false }).upload(picker, files);
  await within(canvasElement).findByRole("list", { name: "Attachments" }, PATIENT);
};

const uploading: Transport = {
  ...transport,
  async upload({ file }, { onProgress }) {
    if (file.name === "returns.csv") throw new Error("The server is busy.");
    onProgress({ fraction: 0.6 });
    return file.name.endsWith(".pdf") ? new Promise(() => {}) : { url: `/files/${encodeURIComponent(file.name)}` };
  },
};

export default {
  title: "Chat/Attachments",
  component: AgentChat,
  parameters: { fill: true },
  args: { transport, attachments: { accept: ["image/*", "text/csv", ".pdf"] }, onError: () => {} },
} satisfies Meta<AgentChatProps>;

export const Inline: Story = { play: attach };

export const Uploads: Story = { args: { transport: uploading }, play: attach };

export const SentDuringAnUpload: Story = {
  args: { transport: { ...transport, upload: () => new Promise(() => {}) } },
  play: async ({ canvasElement }) => {
    const canvas = within(canvasElement);
    await userEvent.upload(canvasElement.querySelector("input[type=file]") as HTMLInputElement, await picture());
    await userEvent.type(canvas.getByRole("textbox"), "What does this show?{Enter}");
    await canvas.findByText(/will be sent when/, {}, PATIENT);
  },
};

export const Dropping: Story = {
  play: async ({ canvasElement }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(await picture());
    within(canvasElement)
      .getByRole("textbox")
      .dispatchEvent(new DragEvent("dragover", { bubbles: true, dataTransfer }));
    await within(canvasElement).findByPlaceholderText(/^Drop files/);
  },
};
