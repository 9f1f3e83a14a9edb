import { agUi } from "agentpane/ag-ui";
import { aiSdk } from "agentpane/ai-sdk";
import { openai } from "agentpane/openai";
import { expect, test } from "vitest";
import { converse } from "./backend.js";

test.each([
  ["agUi", agUi, "AG-UI events"],
  ["aiSdk", aiSdk, "a UI message stream"],
  ["openai", (options) => openai({ ...options, model: "m" }), "a chat completion"],
])("%s says so when the server speaks another protocol", async (_, adapter, expected) => {
  const { last } = await converse(adapter, [[{ type: "text", text: "Hi" }, "[DONE]"]]);
  const detail = `expected ${expected}, got {"type":"text","text":"Hi"}`;
  expect(last()).toMatchObject({ status: "failed", error: { code: "format", detail } });
});
