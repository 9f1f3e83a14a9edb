import { agUi } from "agentpane/ag-ui";
import { aiSdk } from "agentpane/ai-sdk";
import { aixplain } from "agentpane/aixplain";
import { messageText } from "agentpane/core";
import { dataiku } from "agentpane/dataiku";
import { openai } from "agentpane/openai";
import { virtualitics } from "agentpane/virtualitics";
import { describe, expect, test } from "vitest";
import { ask as askAixplain } from "./aixplain/server.js";
import { converse, ofKind } from "./backend.js";
import { ask as askDataiku, chunk, footer, happen, say } from "./dataiku/server.js";

test.each([
  ["agUi", agUi, "AG-UI events"],
  ["aiSdk", aiSdk, "a UI message stream"],
  ["openai", (options) => openai({ ...options, model: "m" }), "a chat completion"],
  ["dataiku", (options) => dataiku({ ...options, projectKey: "P", agentId: "a" }), "a streamed completion"],
  ["virtualitics", virtualitics, 'events with a "t"'],
])("%s says so when the server speaks another protocol", async (_, adapter, expected) => {
  const { last } = await converse(adapter, [[{ type: "text", text: "Hi" }, "[DONE]"]]);
  const detail = `expected ${expected}, got {"type":"text","text":"Hi"}`;
  expect(last()).toMatchObject({ status: "failed", error: { code: "format", detail } });
});

test.each([agUi, aiSdk, openai, dataiku, aixplain, virtualitics].map((adapter) => [adapter.name, adapter]))(
  "%s with no options shows the developer an example",
  (name, adapter) => {
    expect(() => adapter()).toThrow(new RegExp(`^agentpane: ${name}\\(\\) needs url.*, as in ${name}\\(\\{ url: "/`));
  },
);

describe("a value nested 100,000 deep leaves a notice, and costs nothing after it", () => {
  const DEEP = `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`;
  const outcome = (message) => [message.status, messageText(message), ofKind(message, "notice").length > 0];

  test("in the AI SDK's metadata", async () => {
    const deep = `{"type":"message-metadata","messageMetadata":${DEEP}}`;
    const { last } = await converse(aiSdk, [[deep, deep, { type: "text-delta", delta: "On" }, { type: "finish" }]]);
    expect(outcome(last())).toEqual(["done", "On", true]);
  });

  test("in a Dataiku tool's output", async () => {
    const deep = chunk(`{"type":"event","eventKind":"AGENT_TOOL_DONE","eventData":{"output":${DEEP}}}`);
    const { message } = await askDataiku([[happen("AGENT_THINKING"), deep, say("On"), footer()]]);
    expect(outcome(message)).toEqual(["done", "On", true]);
  });

  test("in an aiXplain step", async () => {
    const { message } = await askAixplain([{ status: "SUCCESS", data: { steps: [{ output: DEEP }], output: "On" } }]);
    expect(outcome(message)).toEqual(["done", "On", true]);
  });
});

test("an id from the backend cannot change the path of a request", async () => {
  const reply = () => Response.json({ requestId: "../../v1/sessions?x=#" });
  const { state } = await askAixplain([], {}, { reply });
  expect(state.calls.at(-1)).toBe("GET /sdk/agents/..%2F..%2Fv1%2Fsessions%3Fx%3D%23/result");
  const dots = await askAixplain([], {}, { reply: () => Response.json({ requestId: ".." }) });
  expect([dots.message.error.code, dots.state.calls.length]).toEqual(["format", 1]);
});
