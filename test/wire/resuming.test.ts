import { http, messageText } from "agentpane/core";
import { describe, expect, test, vi } from "vitest";
import { chat, end, text } from "../support/events.js";
import { SSE, serve, sse } from "../support/server.js";
import { ask, reply } from "./ask.js";

describe("resuming", () => {
  const events = [{ type: "start", runId: "r9" }, text("a"), text("b"), text("c"), end()];
  const resumable = (url) => ({ resumeUrl: ({ runId }) => `${url}/${runId}` });

  test("a cut stream is taken up by GET with Last-Event-ID, and never POSTed twice", async () => {
    const seen = [];
    const { last } = await ask(({ method, url, headers }, response) => {
      const from = Number(headers["last-event-id"] ?? -1) + 1;
      seen.push([method, url, from]);
      response.writeHead(200, SSE).end(
        events
          .slice(from, from + 2)
          .map((event, n) => `id: ${from + n}\n${sse(event)}`)
          .join(""),
      );
    }, resumable);
    expect([messageText(last()), last().status]).toEqual(["abc", "done"]);
    expect(seen).toEqual([
      ["POST", "/", 0],
      ["GET", "/r9", 2],
      ["GET", "/r9", 4],
    ]);
  });

  test("with no ids, the replay replaces what had arrived", async () => {
    const { last } = await ask(({ method }, response) => {
      response.writeHead(200, SSE).end(sse(...events.slice(0, method === "POST" ? 3 : 5)));
    }, resumable);
    expect(messageText(last())).toBe("abc");
  });

  test("a cursor of null is no cursor", async () => {
    const { last } = await ask(({ method }, response) => {
      const sent = events.slice(0, method === "POST" ? 3 : 5).map((event) => ({ ...event, cursor: null }));
      response.writeHead(200, SSE).end(sse(...sent));
    }, resumable);
    expect(messageText(last())).toBe("abc");
  });

  test.each([
    ["from its start", 0, events],
    ["from the last id, not after it", 2, events],
    ["anew after a reset", 0, [{ type: "start", reset: true }, text("ab"), text("c"), end()]],
  ])("a server that sends the run %s doubles nothing", async (_, from, again) => {
    const numbered = (list) => list.map((event, id) => `id: ${id}\n${sse(event)}`);
    const { last } = await ask(({ method }, response) => {
      const sent = method === "POST" ? numbered([events[0], text("a"), text("b")]) : numbered(again).slice(from);
      response.writeHead(200, SSE).end(sent.join(""));
    }, resumable);
    expect([messageText(last()), last().status]).toEqual(["abc", "done"]);
  });

  describe("after a reload", () => {
    const whole = [events[0], { type: "signal", name: "once" }, ...events.slice(1)];
    const numbered = (list) => list.map((event, id) => `id: ${id}\n${sse(event)}`);
    const hello = `id: hello\n${sse({ type: "status", text: "Connected" })}`;

    test.each([
      ["goes on after Last-Event-ID", numbered(whole).slice(4)],
      ["greets each connection, and then goes on", [hello, ...numbered(whole).slice(4)]],
      ["sends that event again", numbered(whole).slice(3)],
      ["ignores it, and sends the run from its start", numbered(whole)],
      ["numbers each reply afresh", numbered(whole.slice(4))],
    ])("a server that %s doubles nothing and loses nothing", async (_, again) => {
      const asked = [];
      const url = await serve(({ method, headers }, response) => {
        if (method === "POST") response.writeHead(200, SSE).end(hello + numbered(whole).slice(0, 4).join(""));
        else if (asked.push(headers["last-event-id"]) === 1) response.writeHead(503).end();
        else response.writeHead(200, SSE).end(again.join(""));
      });
      const onSignal = vi.fn();
      const first = chat(http({ url, ...resumable(url) }), { onSignal });
      await first.store.send({ text: "Go" });
      const messages = JSON.parse(JSON.stringify(first.store.getState().messages));
      const { store, last } = chat(http({ url, ...resumable(url) }), { messages, onSignal });
      await store.retry();
      await expect.poll(() => last().status).toBe("done");
      expect([messageText(last()), asked, onSignal.mock.calls.length]).toEqual(["abc", ["3", "3"], 1]);
    });

    test("a cursor that was saved by this version is still read", async () => {
      const url = await serve(reply(200, "text/event-stream", numbered(events).join("")));
      const run = { threadId: "t", runId: "r9", messages: [], cursor: "2\n-680660014" };
      const heard = [];
      for await (const event of http({ url, ...resumable(url) }).resume(run, new AbortController())) heard.push(event);
      expect(heard).toContainEqual({ type: "start", reset: true });
    });
  });

  test("a server that numbers each reply afresh loses nothing", async () => {
    const { last } = await ask(({ method }, response) => {
      const sent = method === "POST" ? events.slice(0, 3) : events.slice(3);
      response.writeHead(200, SSE).end(sent.map((event, id) => `id: ${id}\n${sse(event)}`).join(""));
    }, resumable);
    expect(messageText(last())).toBe("abc");
  });

  test("an id that every event has is no cursor", async () => {
    const { last } = await ask(({ method }, response) => {
      const sent = events.slice(0, method === "POST" ? 3 : 5).map((event) => `id: r9\n${sse(event)}`);
      response.writeHead(200, SSE).end(sent.join(""));
    }, resumable);
    expect(messageText(last())).toBe("abc");
  });

  test("a server that only ever says hello under a new id is not asked for ever", async () => {
    let requests = 0;
    const { last } = await ask((_, response) => {
      response.writeHead(++requests < 50 ? 200 : 404, SSE).end(`id: ${requests}\n${sse({ type: "start" })}`);
    }, resumable);
    expect([last().status, requests]).toEqual(["disconnected", 2]);
  });

  test("a run that is gone stays disconnected until the reader retries", async () => {
    let posts = 0;
    const { store, last } = await ask(({ method }, response) => {
      if (method === "GET") response.writeHead(404).end();
      else response.writeHead(200, SSE).end(sse(...events.slice(0, ++posts === 1 ? 2 : 5)));
    }, resumable);
    expect([messageText(last()), last().status, posts]).toEqual(["a", "disconnected", 1]);
    await store.retry();
    expect([messageText(last()), posts]).toEqual(["abc", 2]);
  });
});
