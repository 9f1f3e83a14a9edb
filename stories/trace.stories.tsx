import type { Meta, StoryObj } from "@storybook/react-vite";
import { type StepPart, Trace } from "agentpane";
import { messageFlow, reduce } from "agentpane/core";
import { userEvent, within } from "storybook/test";
import { working } from "./runs.js";

const drafted = messageFlow(working.reduce(reduce, reduce(undefined, { type: "start" })))[0]?.trace?.parts ?? [];
const parts = drafted.filter(({ kind }) => kind !== "draft");

export default {
  title: "Parts/Trace",
  component: Trace,
  args: { title: "Analysing sales", parts, detail: "full", running: false },
} satisfies Meta<typeof Trace>;

type Story = StoryObj<typeof Trace>;

function opening(...names: RegExp[]): Story["play"] {
  return async ({ canvasElement }) => {
    for (const name of names) await userEvent.click(await within(canvasElement).findByRole("button", { name }));
  };
}

/** Open while the agent works, with the draft last. */
export const Running: Story = { args: { parts: drafted, running: true, startedAt: Date.now() } };

export const Folded: Story = {};

// A docs page plays no clicks, so there this would only repeat the story above.
export const Open: Story = { tags: ["!autodocs"], play: opening(/Analysing sales/, /Read the schema/) };

/** A draft that no answer replaced keeps the trace open. */
export const DraftOnly: Story = { args: { parts: drafted } };

export const EveryStatus: Story = {
  args: {
    running: true,
    parts: (["done", "failed", "skipped", "stopped", "waiting", "running", "pending"] as const).map(
      (status): StepPart => ({
        id: status,
        kind: "step",
        status,
        title: `Check the ${status} stock`,
        dependsOn: status === "pending" ? ["running"] : [],
      }),
    ),
  },
};

export const OneLine: Story = { args: { ...EveryStatus.args, detail: "status" } };

/** 1,000 steps. The latest are drawn, and earlier ones on request. */
export const Huge: Story = {
  args: {
    parts: Array.from(
      { length: 1000 },
      (_, n): StepPart => ({ id: `${n}`, kind: "step", title: `Read file ${n + 1}` }),
    ),
  },
  play: opening(/Analysing sales/),
};
