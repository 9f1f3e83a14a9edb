import { http, messageText } from "agentpane/core";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { limits } from "../../src/core/limits.js";
import { chat, end, text } from "../support/events.js";
import { SSE, serve, sse } from "../support/server.js";
import { ask, reply } from "./ask.js";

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

  test("an event of the backend's own is the same single event, cut at any byte", async () => {
    const body = 'data:{"t":"€5"}\r\n\r\n';
    const url = await serve(reply(200, "text/event-stream", body));
    for (let offset = 0; offset <= Buffer.byteLength(body); offset++) {
      const heard = [];
      const mapEvent = ({ data }) => void heard.push(data);
      await chat(http({ url, mapEvent, fetch: cutting([offset]) })).store.send({ text: "Go" });
      expect(heard).toEqual([{ t: "€5" }]);
    }
  });

  test("any jumble of frames ends the run, and keeps the text that came before it", async () => {
    const scraps = [
      "data:",
      "data: ",
      "event: ",
      "id: ",
      "retry: 1",
      ":",
      "\n",
      "\n\n",
      "\r",
      "\0",
      "[DONE]",
      "null",
      "[[]]",
      "{",
      "}",
    ];
    const scrap = fc.oneof(fc.constantFrom(...scraps, '{"__proto__":{"type":"end"}}'), fc.json({ maxDepth: 2 }));
    const types = fc.constantFrom(
      ["text/event-stream", sse(text("A"))],
      ["application/x-ndjson", `${JSON.stringify(text("A"))}\n`],
    );
    const ends = async ([type, opening], jumble) => {
      const fetch = async () => new Response(opening + jumble.join(""), { headers: { "content-type": type } });
      const { store, last } = chat(http({ url: "http://127.0.0.1", fetch }));
      await store.send({ text: "Go" });
      expect([last().status, last().error.code, messageText(last())]).toEqual(["disconnected", "cut", "A"]);
    };
    await fc.assert(fc.asyncProperty(types, fc.array(scrap, { maxLength: 30 }), ends), { seed: 3, numRuns: 200 });
  });

  test.each([
    ["text/event-stream", "data: ", "\n\n"],
    ["application/x-ndjson", "", "\n"],
  ])(
    "large ids, NaN and infinities in %s keep their event, their digits and the text beside them",
    async (type, before, after) => {
      const rows = '[[7300000000000000123,0],[7300000000000000124,null],["NaN bread",NaN],["b",-Infinity]]';
      const events = [`{"type":"part","part":{"kind":"table","data":${rows}}}`, '{"type":"end"}'];
      const { last } = await ask(reply(200, type, events.map((event) => before + event + after).join("")));
      expect(last().parts[0].rows).toEqual([
        [{ $number: "7300000000000000123" }, 0],
        [{ $number: "7300000000000000124" }, null],
        ["NaN bread", { $number: "NaN" }],
        ["b", { $number: "-Infinity" }],
      ]);
    },
  );

  test("a garbled event is reported, and the reader is told that something is missing", async () => {
    const { last, errors } = await ask(
      reply(200, "text/event-stream", `${sse(text("A"))}data: {'type':\n\n${sse(text("B"), end())}`),
    );
    expect(last().parts).toMatchObject([{ text: "AB" }, { kind: "notice", code: "unreadable" }]);
    expect(errors).toMatchObject([{ source: "event", cause: "{'type':" }]);
  });

  test("a backend's own events need only a small function, and no server in between", async () => {
    const body = 'event: token\ndata: {"t":"€5"}\n\nevent: ping\ndata: {}\n\ndata: [DONE]\n\n';
    const mapEvent = ({ name, data }) => (name === "token" ? text(data.t) : data === "[DONE]" ? [end()] : undefined);
    const url = await serve(reply(200, "text/event-stream", body));
    const spy = vi.fn(fetch);
    const { store, last } = chat(http({ url, mapEvent, fetch: spy }));
    await store.send({ text: "Go" });
    expect([messageText(last()), last().status, spy.mock.calls.map(([to]) => to)]).toEqual(["€5", "done", [url]]);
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
        response
          .writeHead(200, { "content-type": type })
          .write(type.includes("ndjson") ? `${JSON.stringify(text("A"))}\n` : `${sse(text("A"))}data: `);
        for (let sent = 0; sent <= limits.eventSize; sent += 1e6)
          await new Promise((done) => response.write(megabyte, done));
      });
      expect(last()).toMatchObject({
        status: "failed",
        parts: [{ text: "A" }, { kind: "notice", limit: "eventSize" }],
      });
    },
  );
});
