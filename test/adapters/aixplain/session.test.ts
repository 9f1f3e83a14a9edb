import { describe, expect, onTestFinished, test } from "vitest";
import { messageText } from "../../../src/core.js";
import { chat } from "../../support/events.js";
import { conformance, QUESTION } from "../conformance.js";
import { DONE, SCENES } from "./samples.js";
import { ask, connect, platform } from "./server.js";

describe("in a session", () => {
  conformance({
    transport: (options) => connect({ ...options, session: true }),
    backend: (scene) => platform(SCENES[scene]),
    remembers: (sent) =>
      expect([sent.includes("/sessions/s1/messages"), sent.includes(QUESTION)]).toEqual([true, false]),
  });

  test("its settings are saved when it is made, and merged in when they change", async () => {
    const { reload, state, store } = await ask([DONE], {
      session: true,
      budget: { maxCost: 1 },
      body: { criteria: "Brief" },
    });
    await store.send({ text: "Again" });
    await reload({ budget: { maxIterations: 3 } }).store.send({ text: "And dinner?" });
    expect(Object.values(state.sessions)).toMatchObject([
      { executionConfig: { criteria: "Brief", executionParams: { budget: { maxCost: 1, maxIterations: 3 } } } },
    ]);
    expect(state.calls.filter((call) => call.startsWith("PUT"))).toHaveLength(1);
  });

  test("feedback becomes a reaction to that answer, and can be taken back", async () => {
    const { store, message, state } = await ask([DONE], { session: true });
    await store.send({ text: "And dinner?" });
    const reactions = () => state.sessions.s1.messages.map(({ reaction }) => reaction);
    store.feedback({ id: message.id, feedback: { rating: "down" } });
    await expect.poll(reactions).toEqual([undefined, "DISLIKE", undefined, undefined]);
    store.feedback({ id: message.id, feedback: null });
    await expect.poll(reactions).toEqual([undefined, null, undefined, undefined]);
  });

  test("its messages load in order, and a question still unanswered resumes", async () => {
    const { state, transport, url } = await ask([DONE], { session: true });
    state.sessions.s1.messages = [
      { id: "c", sequence: 3, role: "user", content: "Later", requestId: "run-1" },
      { id: "b", sequence: 2, role: "assistant", content: "Noted.", reaction: "LIKE" },
      {
        id: "a",
        sequence: 1,
        role: "user",
        content: "",
        attachments: [{ url: "https://files.example/a", name: "a.png" }],
      },
    ];
    expect(await transport.history({ threadId: "t" }, {})).toEqual([]);
    const { store, last } = chat(connect({ url, session: "s1" }));
    onTestFinished(store.subscribe(() => {}));
    await expect.poll(() => store.getState().loading).toBe(false);
    expect(store.getState().messages).toMatchObject([
      { parts: [{ kind: "file", name: "a.png" }] },
      { feedback: { rating: "up" } },
      { role: "user" },
      { role: "assistant" },
    ]);
    await expect.poll(() => messageText(last())).toBe("Start at the market.");
    expect(state.runs).toHaveLength(1);
  });
});
