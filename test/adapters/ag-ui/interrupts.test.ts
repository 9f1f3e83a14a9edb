import { openRequests } from "agentpane/core";
import { describe, expect, test } from "vitest";
import { ofKind } from "../backend.js";
import { ask, call, interrupted, OK, result, run } from "./samples.js";

describe("interrupts", () => {
  const yesOrNo = { type: "object", properties: { approved: { type: "boolean" } }, required: ["approved"] };

  test("where the schema has only `approved`, the arguments show unchangeable and the call goes back", async () => {
    const wipe = call("c1", "wipe", '{"disk":"b"}', { parentMessageId: "" });
    const interrupt = { id: "i1", reason: "tool_call", toolCallId: "c1", message: "Sure?", responseSchema: yesOrNo };
    const { store, last, bodies } = await ask([run(wipe, interrupted(interrupt)), run(wipe, result("c1", "gone"))]);
    const [request] = openRequests(last());
    expect(request).toMatchObject({ tool: "wipe", description: "Sure?", values: { disk: "b" }, editable: false });
    expect(request.schema).toBeUndefined();
    await store.answer({ id: "i1", decision: "approve" });
    expect(bodies[1].resume[0].payload).toEqual({
      approved: true,
      toolCall: { callId: "c1", name: "wipe", arguments: { disk: "b" } },
    });
    expect(ofKind(last(), "step")).toMatchObject([{ status: "done", output: "gone" }]);
  });

  test("any other schema is a question whose values are the reply", async () => {
    const responseSchema = { type: "object", properties: { depot: { type: "string" } } };
    const { store, last, bodies } = await ask([
      run(interrupted({ id: "i1", reason: "input_required", message: "Where?", responseSchema })),
      OK,
    ]);
    expect(openRequests(last())).toMatchObject([{ title: "Where?", schema: responseSchema }]);
    await store.answer({ id: "i1", decision: "approve", values: { depot: "Graz" } });
    expect(bodies[1].resume).toEqual([{ interruptId: "i1", status: "resolved", payload: { depot: "Graz" } }]);
  });

  test("all are answered in one request: a refusal resolved, an expired one cancelled", async () => {
    const interrupts = ["a", "b", "c"].map((id) => ({ id, reason: "confirmation", expiresAt: "2031-01-01T00:00:00Z" }));
    const { store, last, bodies } = await ask([run(interrupted(...interrupts)), OK]);
    expect(openRequests(last())[0].expiresAt).toBe(Date.UTC(2031, 0, 1));
    await store.answer({ id: "c", decision: "cancel", reason: "expired" });
    await store.answer({ id: "b", decision: "reject" });
    expect(bodies).toHaveLength(1);
    await store.answer({ id: "a", decision: "approve" });
    expect(bodies[1].resume).toEqual([
      { interruptId: "a", status: "resolved", payload: { approved: true } },
      { interruptId: "b", status: "resolved", payload: { approved: false } },
      { interruptId: "c", status: "cancelled" },
    ]);
  });

  test("a new question cancels one, and later histories leave no call unanswered", async () => {
    const asks = run(call("c1", "wipe", "{ }"), interrupted({ id: "i1", reason: "tool_call", toolCallId: "c1" }));
    const { store, bodies } = await ask([asks, OK, OK]);
    await store.send({ text: "Never mind" });
    expect(bodies[1].resume).toEqual([{ interruptId: "i1", status: "cancelled" }]);
    await store.send({ text: "Thanks" });
    expect(bodies[2].resume).toBeUndefined();
    expect(bodies[2].messages[2]).toMatchObject({
      role: "tool",
      toolCallId: "c1",
      content: "The user cancelled this call.",
    });
  });

  test("the older LangGraph bridge gets its answer as a command", async () => {
    const custom = (value) => run({ type: "CUSTOM", name: "on_interrupt", value });
    const review = {
      action_requests: [{ name: "pay", args: { sum: 5 } }],
      review_configs: [{ allowed_decisions: ["edit"] }],
    };
    const { store, last, bodies } = await ask([custom("Which depot?"), custom(JSON.stringify(review)), OK]);
    await store.answer({ id: openRequests(last())[0].id, decision: "approve", values: "Graz" });
    await store.answer({ id: openRequests(last())[0].id, decision: "approve", values: { sum: 4 } });
    expect(bodies.slice(1).map(({ forwardedProps }) => forwardedProps.command.resume)).toMatchObject([
      "Graz",
      { decisions: [{ type: "edit", edited_action: { name: "pay", args: { sum: 4 } } }] },
    ]);
  });
});
