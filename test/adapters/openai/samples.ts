import { expect } from "vitest";

export const delta = (fields, more) => ({ choices: [{ index: 0, delta: fields, finish_reason: null }], ...more });
export const content = (text, more) => delta({ content: text }, more);
export const finish = (reason) => ({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
export const whole = (...chunks) => [...chunks.flat(), finish("stop"), "[DONE]"];
export const calls = (...pieces) => pieces.map((piece) => delta({ tool_calls: [piece] }));
export const piece = (name, text, more) => ({ function: { name, arguments: text }, ...more });
/** What these servers refuse: a missing field, an empty list of tools, and a call that has no answer straight after it. */
export function check({ model, stream: streams, messages, tools }) {
  expect([model, streams, tools?.length === 0]).toEqual(["m", true, false]);
  for (const [index, { tool_calls = [] }] of messages.entries()) {
    for (const call of tool_calls) JSON.parse(call.function.arguments);
    const answered = messages.slice(index + 1, index + 1 + tool_calls.length).map(({ tool_call_id }) => tool_call_id);
    expect(answered).toEqual(tool_calls.map(({ id }) => id));
  }
}
