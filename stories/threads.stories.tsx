import type { Meta, StoryObj } from "@storybook/react-vite";
import { AgentChat, type AgentChatProps, type ChatEvent, type Transport } from "agentpane";
import { replay } from "agentpane/core";
import { browserStorage, type StoredThread, type ThreadStorage } from "agentpane/storage";
import { expect, userEvent, waitFor, within } from "storybook/test";
import sample from "../test/samples/stored/thread-v1.json";

const PATIENT = { timeout: 30_000 };
const ANSWER: ChatEvent[] = [{ type: "text", text: "Revenue rose **8%** on the quarter." }, { type: "end" }];
const transport = replay(ANSWER, { delay: 200, capabilities: { attachments: true } });

/** Serves copies of one thread under other heads, and forgets what is saved. */
function showcase(heads: readonly object[], save: ThreadStorage["save"] = async () => true): ThreadStorage {
  const threads = heads.map((head, index) => {
    const updatedAt = sample.head.updatedAt - index * 40_000_000;
    return { ...sample, head: { ...sample.head, id: `t${index}`, renamed: true, updatedAt, ...head } };
  }) as unknown as StoredThread[];
  return {
    name: `showcase-${heads.length}`,
    list: async () => threads.map(({ head }) => head),
    load: async ({ threadId }) => threads.find(({ head }) => head.id === threadId),
    save,
    delete: async () => {},
  };
}

const HEADS = [
  { title: "Revenue by region, and the orders behind the dip in the north", status: "done" },
  { title: "Archive the old rows", status: "waiting" },
  { title: "Forecast for March", status: "disconnected" },
  { title: "Churn by plan", version: 2 },
  { title: "Late deliveries", messageCount: "?" },
];

type Play = NonNullable<Story["play"]>;

const openList: Play = async ({ canvasElement }) => {
  const canvas = within(canvasElement);
  await waitFor(() => expect(canvasElement.querySelector("[data-part=thread] > * > *")).not.toBeNull(), PATIENT);
  await userEvent.click(await canvas.findByRole("button", { name: /^Conversations/ }, PATIENT));
  await canvas.findByRole("dialog");
};

const command =
  (name: string): Play =>
  async (context) => {
    const canvas = within(context.canvasElement);
    await openList(context);
    await userEvent.click(await canvas.findByRole("button", { name: /^Options for Archive/ }));
    await userEvent.click(await canvas.findByRole("menuitem", { name }));
  };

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

const meta = {
  title: "Chat/Threads and attachments",
  component: AgentChat,
  parameters: { fill: true },
  args: { transport, onError: () => {} },
} satisfies Meta<AgentChatProps>;
export default meta;

type Story = StoryObj<AgentChatProps>;

/** Ask something, then reload the page. */
export const InThisBrowser: Story = { args: { storage: browserStorage({ name: "stories" }) } };

export const List: Story = { args: { storage: showcase(HEADS) }, play: openList };

export const ManyThreads: Story = {
  args: {
    storage: showcase(Array.from({ length: 120 }, (_, week) => ({ title: `Week ${week + 1}`, status: "done" }))),
  },
  play: openList,
};

export const NoThreads: Story = { args: { storage: showcase([]) }, play: openList };

export const Renaming: Story = { args: { storage: showcase(HEADS) }, play: command("Rename") };

export const Deleting: Story = { args: { storage: showcase(HEADS) }, play: command("Delete") };

export const StorageFull: Story = {
  args: {
    storage: showcase([], () => Promise.reject(new DOMException("No room.", "QuotaExceededError"))),
    initialPrompt: "How was the quarter?",
  },
  play: async ({ canvasElement }) => void (await within(canvasElement).findByText(/Storage is full/, {}, PATIENT)),
};

export const Attachments: Story = { args: { attachments: { accept: ["image/*", "text/csv", ".pdf"] } }, play: attach };

export const Uploads: Story = { args: { ...Attachments.args, transport: uploading }, play: attach };
