import { http, messageText } from "agentpane/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/core/limits.js";
import { chat, end, part, text } from "../support/events.js";
import { SSE, serve, sse } from "../support/server.js";

async function ask(handler, options) {
  const url = await serve(handler);
  const made = chat(http({ url, ...(typeof options === "function" ? options(url) : options) }));
  await made.store.send({ text: "Go" });
  return made;
}

const reply = (status, type, body) => (_, response) => response.writeHead(status, { "content-type": type }).end(body);

/** A socket may join what was written apart, so the bytes are cut again on their way in. */
function cutting(offsets) {
  return async (...request) => {
    const response = await fetch(...request);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const pieces = [0, ...offsets].map((from, index) => bytes.slice(from, offsets[index]));
    return new Response(ReadableStream.from(pieces), response);
  };
}

describe("framing", () => {
  const lines = [JSON.stringify(text("€5 大")), JSON.stringify(end())];
  test.each(
    ["\n", "\r\n", "\r"].flatMap((eol) => [
      ["text/event-stream", `\uFEFF: hi${eol}${lines.map((line) => `data:${line}${eol}${eol}`).join("")}`],
      ["application/x-ndjson", lines.join(eol + eol)],
    ]),
  )("%s %j gives the same answer cut at any byte", async (type, body) => {
    const url = await serve(reply(200, type, body));
    for (let offset = 0; offset <= Buffer.byteLength(body); offset++) {
      const { store, last, errors } = chat(http({ url, fetch: cutting([offset]) }));
      await store.send({ text: "Go" });
      expect([messageText(last()), last().status, errors]).toEqual(["€5 大", "done", []]);
    }
  });

  test("any text arrives whole, cut anywhere", async () => {
    const url = await serve((request, response) => {
      response.writeHead(200, SSE).end(sse(text(JSON.parse(request.text).messages[0].text), end()));
    });
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: "binary" }), fc.array(fc.nat(90)), async (words, offsets) => {
        const { store, last } = chat(http({ url, fetch: cutting(offsets.toSorted((a, b) => a - b)) }));
        await store.send({ text: `a${words}` });
        expect(messageText(last())).toBe(`a${words}`);
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  test("the last event counts with no blank line after it, and an SSE name stands for a missing type", async () => {
    const { last } = await ask(
      reply(200, "text/event-stream", 'event: text\ndata: {"text":"A"}\n\ndata: {"type":"end"}'),
    );
    expect([messageText(last()), last().status]).toEqual(["A", "done"]);
  });

  test("large ids and NaN do not cost the event", async () => {
    const table = 'data: {"type":"part","part":{"kind":"table","rows":[[7300000000000000123,"NaN bread",NaN]]}}\n\n';
    const { last } = await ask(reply(200, "text/event-stream", table + sse(end())));
    expect(last().parts[0].rows).toEqual([[{ $number: "7300000000000000123" }, "NaN bread", { $number: "NaN" }]]);
  });

  test("a garbled event is reported, and the reader is told that something is missing", async () => {
    const { last, errors } = await ask(
      reply(200, "text/event-stream", `${sse(text("A"))}data: {'type':\n\n${sse(text("B"), end())}`),
    );
    expect(last().parts).toMatchObject([{ text: "AB" }, { kind: "notice", code: "unreadable" }]);
    expect(errors).toMatchObject([{ source: "event", cause: "{'type':" }]);
  });

  test("a backend's own events need only a small function", async () => {
    const body = 'event: token\ndata: {"t":"€5"}\n\nevent: ping\ndata: {}\n\ndata: [DONE]\n\n';
    const mapEvent = ({ name, data }) => (name === "token" ? text(data.t) : data === "[DONE]" ? [end()] : undefined);
    const { last } = await ask(reply(200, "text/event-stream", body), { mapEvent });
    expect([messageText(last()), last().status]).toEqual(["€5", "done"]);
  });

  test("plain tokens reach that function as they were written, blank ones too", async () => {
    const tokens = ["Only", " ", "1.50", " true", "\ndata: ", "ok"].map((token) => `data: ${token}\n\n`).join("");
    const mapEvent = (event) => (event.name === "done" ? end() : text(event.text));
    const { last } = await ask(reply(200, "text/event-stream", `${tokens}event: done\ndata:\n\n`), { mapEvent });
    expect([messageText(last()), last().status]).toEqual(["Only 1.50 true\nok", "done"]);
  });

  test("a delta whose text is null is no fault", async () => {
    const { last, errors } = await ask(reply(200, "text/event-stream", sse(text("A"), text(null), text("B"), end())));
    expect([messageText(last()), errors]).toEqual(["AB", []]);
  });

  test("a blank event is passed over, unless its name says what it is", async () => {
    const body = `data:\n\nevent: ping\ndata:\n\n${sse(text("A"))}event: end\ndata:\n\n`;
    const { last, errors } = await ask(reply(200, "text/event-stream", body));
    expect([last().status, errors]).toEqual(["done", []]);
  });

  test.each(["text/event-stream", "application/x-ndjson"])(
    "an endless line of %s is refused at the limit",
    async (type) => {
      const megabyte = "x".repeat(1e6);
      const { last } = await ask(async (_, response) => {
        response.writeHead(200, { "content-type": type }).write("data: ");
        for (let sent = 0; sent <= limits.eventSize; sent += 1e6)
          await new Promise((done) => response.write(megabyte, done));
      });
      expect(last()).toMatchObject({ status: "failed", error: { message: expect.stringContaining("eventSize") } });
    },
  );
});

describe("failures name their cause", () => {
  test.each([
    [
      401,
      "application/json",
      '{"detail":"Token expired"}',
      { code: "unauthorized", status: 401, detail: "Token expired" },
    ],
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
    expect(last().error.code).toBe("unauthorized");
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

test("a part nested as deep as an event may be can go back with the history", async () => {
  const input = JSON.parse("[".repeat(limits.nesting - 2) + "]".repeat(limits.nesting - 2));
  const { store } = await ask(reply(200, "text/event-stream", sse(part("step", { input }), end())));
  await store.send({ text: "Again" });
  expect(store.getState().messages[3]).toMatchObject({ status: "done", parts: [{ input }] });
});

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
