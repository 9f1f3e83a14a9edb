import { http, messageText } from "agentpane/core";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/core/limits.js";
import { chat, end, part, text } from "../support/events.js";
import { SSE, serve, sse } from "../support/server.js";
import { ask, reply } from "./ask.js";

describe("failures name their cause", () => {
  test.each([
    [
      401,
      "application/json",
      '{"detail":"Token expired"}',
      { code: "unauthorized", status: 401, detail: "Token expired" },
    ],
    [403, "text/plain", "", { code: "forbidden", status: 403 }],
    [422, "application/json", '{"detail":[{"msg":"Field required"}]}', { code: "refused", detail: "Field required" }],
    [429, "text/plain", "Slow down\nplease", { code: "rate-limited", detail: "Slow down" }],
    [500, "application/json", '{"error":{"message":"No disk"}}', { code: "server", detail: "No disk" }],
    [502, "text/html", "<html><title>502 Bad Gateway</title><body>…", { code: "server", detail: "502 Bad Gateway" }],
    [
      200,
      "text/html",
      "<!doctype html><title>Log in</title>",
      { code: "format", detail: expect.stringContaining("text/html (Log in)") },
    ],
  ])("%i %s", async (status, type, body, error) => {
    expect((await ask(reply(status, type, body))).last()).toMatchObject({ status: "failed", error });
  });

  test.each([
    ["text/event-stream", '{"type":"text","text":"A"}\n{"type":"end"}\n'],
    ["text/event-stream", 'data: {"type":"text","text":"A"}\ndata: {"type":"end"}\n'],
    ["application/x-ndjson", sse(text("A"), end())],
    ["application/json", '{"answer":"A"}'],
  ])("%s %j holds no event, which is not a lost connection", async (type, body) => {
    const { last } = await ask(reply(200, type, body));
    expect(last()).toMatchObject({
      status: "failed",
      error: { code: "format", detail: expect.stringContaining(type) },
    });
  });

  test("a server that hangs up before it replies", async () => {
    expect((await ask((_, response) => response.destroy())).last().error.code).toBe("network");
  });

  test.each([
    ["stalled", () => {}],
    ["cut", (response) => response.end('data: {"type":"te')],
    ["cut", (response) => response.socket.end()],
  ])("a stream that is %s keeps what arrived", async (code, spoil) => {
    const handler = (_, response) =>
      response.writeHead(200, SSE).write(sse(text("Net total: 12")), () => spoil(response));
    const { last } = await ask(handler, { stallTimeout: code === "stalled" ? 1500 : 0 });
    expect(last()).toMatchObject({ status: "disconnected", error: { code }, parts: [{ text: "Net total: 12" }] });
  });

  test("an expired session is retried with fresh headers and no second question", async () => {
    let token = "A";
    let used = false;
    const { store, last } = await ask(
      ({ headers }, response) => {
        const accepted = headers.authorization === "B" || !used;
        used = true;
        response.writeHead(accepted ? 200 : 401, SSE).end(accepted ? sse(text("Yes"), end()) : "");
      },
      { headers: async () => ({ authorization: token }) },
    );
    await store.send({ text: "Again" });
    expect(last().error).toMatchObject({ code: "unauthorized", status: 401 });
    token = "B";
    await store.retry();
    expect(store.getState().messages.map(messageText)).toEqual(["Go", "Yes", "Again", "Yes"]);
  });
});

test("the request has flat text, extra fields and exact numbers, without the bulk of earlier parts", async () => {
  const bodies = [];
  const approval = part("approval", { id: "a", values: { id: { $number: "7300000000000000123" } } });
  const { store } = await ask(
    (request, response) => {
      bodies.push(request.text);
      response.writeHead(200, SSE).end(sse(text("A"), part("table", { rows: [["bulky"]] }), approval, end()));
    },
    { body: { effort: "low" } },
  );
  await store.answer({ id: "a", decision: "approve" });
  expect(JSON.parse(bodies[1])).toMatchObject({
    effort: "low",
    messages: [{ text: "Go" }, { text: "A", parts: [{}, { totalRows: 1 }, {}] }],
  });
  expect(bodies[1]).toContain('"answers":[{"id":"a","decision":"approve","values":{"id":7300000000000000123}}]');
  expect(bodies[1]).not.toContain("bulky");
});

// Backends are written against this body, so no field may be renamed or dropped.
test("the body has the documented fields and no others, and each part has the id that the backend gave it", async () => {
  const bodies = [];
  const { store } = await ask((request, response) => {
    bodies.push(JSON.parse(request.text));
    response
      .writeHead(200, SSE)
      .end(sse(part("step", { id: "a", status: "pending", startedAt: 5 }), part("approval", { id: "a" }), end()));
  });
  await store.answer({ id: "a", decision: "reject", reason: "No" });
  await store.edit({ id: store.getState().messages[0].id, text: "Again" });
  const [id, { runId }] = [expect.any(String), bodies[0]];
  const answer = { id: "a", decision: "reject", reason: "No" };
  const parts = [
    { id: "a", kind: "step", runId, status: "pending", startedAt: 5 },
    { id: "a", kind: "approval", runId, answer },
  ];
  expect(bodies[1]).toEqual({
    threadId: id,
    runId: id,
    messages: [
      { id, role: "user", text: "Go", meta: {}, parts: [{ id, kind: "text", text: "Go" }] },
      { id, role: "assistant", text: "", meta: {}, status: "running", parts },
    ],
    answers: [answer],
    context: null,
    state: null,
    actions: [],
  });
  expect(Object.keys(bodies[2])).toEqual(Object.keys(bodies[1]));
});

test("Stop is POSTed to cancelUrl, under the name that the backend gave the run", async () => {
  const seen = [];
  const url = await serve(({ method, url: path }, response) => {
    seen.push(`${method} ${path}`);
    response.writeHead(200, SSE).write(sse({ type: "start", runId: "r9" }, text("A")));
  });
  const { store, last } = chat(http({ url, cancelUrl: ({ runId }) => `${url}/${runId}/cancel` }));
  void store.send({ text: "Go" });
  await expect.poll(() => messageText(last())).toBe("A");
  store.stop();
  await expect.poll(() => seen).toEqual(["POST /", "POST /r9/cancel"]);
});

test("a part nested as deep as an event may be can go back with the history", async () => {
  const input = JSON.parse("[".repeat(limits.nesting - 2) + "]".repeat(limits.nesting - 2));
  const { store } = await ask(reply(200, "text/event-stream", sse(part("step", { input }), end())));
  await store.send({ text: "Again" });
  expect(store.getState().messages[3]).toMatchObject({ status: "done", parts: [{ input }] });
});
