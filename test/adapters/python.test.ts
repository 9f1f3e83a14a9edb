import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { http, messageText, openRequests } from "agentpane/core";
import { expect, onTestFinished, test } from "vitest";
import { chat } from "../support/events.js";
import { ofKind, outline } from "./backend.js";

async function pythonChat() {
  const script = fileURLToPath(new URL("../../examples/python/server.py", import.meta.url));
  const server = spawn("python3", [script, "0"], { stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void server.kill());
  await once(server, "spawn");
  const [url] = await once(createInterface(server.stdout), "line");
  return chat(http({ url }));
}

test("the Python backend answers with a table, and refunds what the reader approved, by a 64-bit id", async () => {
  const { store, last, errors } = await pythonChat();
  await store.send({ text: "Which orders are open?" });
  expect(outline(last())).toEqual([
    "step: Reading the orders (done)",
    "text: Open orders: **2**.",
    "table: Open orders",
  ]);
  expect(ofKind(last(), "table")[0].rows[0]).toEqual([{ $number: "7300000000000000123" }, "Łódź Freight", 240]);

  await store.send({ text: "Refund the largest" });
  const [{ id, values }] = openRequests(last());
  await store.answer({ id, decision: "approve", values: { ...values, amount: 200 } });
  expect([last().status, messageText(last())]).toEqual(["done", "Refunded 200."]);

  await store.send({ text: "And now?" });
  expect([ofKind(last(), "table")[0].rows, errors]).toEqual([
    [[{ $number: "7300000000000000124" }, "Graz Mills", 85.5]],
    [],
  ]);
});

test("what its agent raises fails the run", async () => {
  const { store, last } = await pythonChat();
  await store.send({ text: "Refund the largest" });
  await store.answer({ id: "refund", decision: "approve", values: {} });
  expect(last()).toMatchObject({ status: "failed", error: { message: "'amount'" } });
});
