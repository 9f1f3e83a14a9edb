import { describe, expect, test } from "vitest";
import { messageText, openRequests } from "../../../src/core.js";
import { kinds } from "../../support/events.js";
import { DONE, pause, toolSpan, traceOf, validation } from "./samples.js";
import { ask, chunk, failure, footer, happen, say } from "./server.js";

describe("approvals", () => {
  test("after a reload the answers go together, with arguments only where they were edited", async () => {
    const { reload, seen } = await ask([pause(validation("v1"), validation("v2"), validation("v3")), DONE]);
    const { store, last } = reload();
    const [{ values, ...card }] = openRequests(last());
    expect(card).toMatchObject({ tool: "book_truck", description: "Run this tool?", editable: true });
    await store.answer({ id: "v2", decision: "reject" });
    await store.answer({ id: "v1", decision: "approve", values: { ...values, pallets: 6 } });
    await store.answer({ id: "v3", decision: "approve" });
    expect(seen[1].query.messages.slice(1)).toEqual([
      { role: "memoryFragment", memoryFragment: { at: "v1", gap: null } },
      {
        role: "toolValidationRequests",
        toolValidationRequests: ["v1", "v2", "v3"].map((id) => validation(id)),
        content: "Checking.",
      },
      {
        role: "toolValidationResponses",
        toolValidationResponses: [
          { validationRequestId: "v1", validated: true, arguments: '{"pallets":6,"ref":7300000000000000123}' },
          { validationRequestId: "v2", validated: false },
          { validationRequestId: "v3", validated: true },
        ],
      },
    ]);
    expect([last().status, messageText(last())]).toEqual(["done", "Checking.\n\nBooked."]);
  });

  test("two pauses in a turn, the second left unanswered, are replayed in order", async () => {
    const { store, seen, last } = await ask([pause(validation("v1")), pause(validation("v1")), DONE]);
    await store.answer({ id: "v1", decision: "approve" });
    await store.send({ text: "Never mind" });
    const answers = seen[2].query.messages.flatMap(({ toolValidationResponses = [] }) => toolValidationResponses);
    expect([last().status, answers.map(({ validated }) => validated)]).toEqual(["done", [true, false]]);
  });

  test("a missing schema comes from the tool's descriptor, and editing is off unless allowed", async () => {
    const bare = (id, more) => validation(id, { toolInputSchema: null, ...more });
    const { message } = await ask([
      pause(bare("v1"), bare("v2", { toolRef: "gone" }), bare("v3", { allowEditingInputs: false })),
    ]);
    expect(openRequests(message).map(({ schema, editable }) => [schema, editable])).toEqual([
      [{ title: "Described" }, true],
      [undefined, true],
      [undefined, false],
    ]);
  });

  test("a tool that pauses is not shown as having run", async () => {
    const { message } = await ask([
      [happen("AGENT_TOOL_START", { toolName: "book_truck" }), ...pause(validation("v1"))],
    ]);
    expect(kinds(message)).toEqual(["text", "native", "approval"]);
  });

  test("a stream that is cut before its footer offers no approval", async () => {
    const { message } = await ask([pause(validation("v1")).slice(0, -1)]);
    expect([message.status, openRequests(message)]).toEqual(["disconnected", []]);
  });
});

describe("missing credentials", () => {
  const LACKS =
    "DKUSecurityRuntimeException:\nUser 'mara' does not have credentials for connection 'pg-personal' to access PostgreSQL";
  const signIn = (session, decision) => session.store.answer({ id: openRequests(session.last())[0].id, decision });

  test.each([
    ["an error chunk", () => [say("Looking."), failure(LACKS)]],
    [
      "an HTTP error",
      () => Response.json({ errorType: "Security", message: "Failed", detailedMessage: LACKS }, { status: 500 }),
    ],
    ["a plain HTTP error", () => new Response(LACKS, { status: 403 })],
    ["a tool's event", () => [happen("AGENT_TOOL_DONE", { toolName: "sql", output: LACKS }), say("Sorry."), footer()]],
    [
      "the trace",
      () => [
        chunk({ text: "Sorry.", memoryFragment: {} }),
        footer({ ...traceOf(toolSpan("sql", LACKS)), contextUpsert: { a: 1 } }),
      ],
    ],
    [
      "escaped JSON",
      () => [footer(traceOf(toolSpan("sql", JSON.stringify({ error: LACKS }).replaceAll("'", "\\u0027"))))],
    ],
    ["the answer", () => [say(LACKS.slice(0, 50)), say(LACKS.slice(50)), footer()]],
  ])("in %s they bring a card, and signing in repeats the request in place of the failed attempt", async (_, reply) => {
    const { message, reload, seen } = await ask([reply(), DONE]);
    expect([message.status, openRequests(message)]).toMatchObject([
      "waiting",
      [{ kind: "sign-in", connection: "pg-personal" }],
    ]);
    const session = reload();
    await signIn(session, "approve");
    expect(seen).toEqual([seen[0], seen[0]]);
    expect(session.last()).toMatchObject({ status: "done", parts: [{ kind: "sign-in" }, { text: "Booked." }] });
  });

  test("after an approval, the resume is what is repeated", async () => {
    const session = await ask([pause(validation("v1")), [say("Oh"), failure(LACKS)], DONE]);
    await session.store.answer({ id: "v1", decision: "approve" });
    await signIn(session, "approve");
    expect([session.seen[2], messageText(session.last())]).toEqual([session.seen[1], "Checking.\n\nBooked."]);
  });

  test("going on without sends nothing, and shows the error", async () => {
    const session = await ask([[failure(LACKS)]]);
    await signIn(session, "reject");
    expect([session.seen.length, session.last().parts[1]]).toMatchObject([
      1,
      { kind: "notice", level: "error", text: LACKS },
    ]);
  });

  test("going on without still offers the approvals of that run", async () => {
    const session = await ask([[say(LACKS), ...pause(validation("v1"))], DONE]);
    await signIn(session, "reject");
    await session.store.answer({ id: "v1", decision: "approve" });
    expect([session.seen.length, session.last().status]).toEqual([2, "done"]);
  });

  test("an earlier error, repeated in inputs or the agent's state, brings no card", async () => {
    const { message } = await ask([
      [happen("AGENT_BLOCK_START", { blockId: "a", context: LACKS }), footer(traceOf(toolSpan("sql", "ok", LACKS)))],
    ]);
    expect(message.status).toBe("done");
  });
});
