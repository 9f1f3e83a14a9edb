import { expect, onTestFinished, test, vi } from "vitest";
import { chat, end, part } from "../support/events.js";

test("a burst of events that is slow to apply gives the page turns, and loses none", async () => {
  let now = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 10));
  onTestFinished(() => clock.mockRestore());
  const order = [];
  const { store, last } = chat({
    async *run() {
      setTimeout(() => order.push("page"));
      for (let index = 0; index < 100; index++) yield part("source");
      order.push("end");
      yield end();
    },
  });
  await store.send({ text: "Question" });
  expect([order, last().parts.length]).toEqual([["page", "end"], 100]);
});
