import fc from "fast-check";

const words = (list) => fc.constantFrom(...list.split(" "));
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const often = (weight, arbitrary) => ({ weight, arbitrary });
const nested = (depth) => (depth > 0 ? [nested(depth - 1)] : 0);

const id = fc.constantFrom(
  "a",
  "a",
  "b",
  "text#0",
  "part#1",
  "message#1",
  "part:a",
  "message:a",
  "__proto__",
  "\ud800",
);
const text = fc.constantFrom("Hello", " ", "", "\udc00x", "part:a", "\u0000\r\n", "__proto__");
const time = fc.constantFrom(0, 5e9, 2e12, -1, 1.5, 9e15, "1970-02-01", "+099999-01-01", "2031-01-01T10:00:00");
const exotic = fc.constantFrom(
  ...[
    null,
    undefined,
    "",
    7,
    -0,
    Number.NaN,
    2n ** 64n,
    new Date(5),
    '[{"a":1e999}]',
    [null],
    [{ columns: [], data: [] }],
  ],
  ...[{ $number: "7300000000000000124" }, JSON.parse('{"__proto__":{"x":1}}'), { toJSON: 1 }, nested(96), nested(99)],
);
const odd = fc.oneof(often(3, exotic), text, fc.jsonValue({ maxDepth: 2 }));
const loose = (names) => fc.dictionary(words(names), odd, { maxKeys: 2, noNullPrototype: true });
const spoilt = (arbitrary, names) =>
  fc.oneof(
    often(2, arbitrary),
    fc.tuple(arbitrary, loose(names)).map(([sound, more]) => ({ ...sound, ...more })),
  );

const usage = some({ cost: fc.constantFrom(1, 0.1, 1e308, -1e308), budget: odd });
const kind = words(
  "text reasoning step step draft table chart graph file source approval approval sign-in action suggestions notice native acme",
);
const part = spoilt(
  fc.oneof(
    often(20, some({ kind, id, text, parentId: id, stepId: id, status: words("pending running error") }, ["kind"])),
    often(6, some({ kind, id, startedAt: time, expiresAt: time, values: odd, input: odd }, ["kind"])),
    fc.constant({ kind: "table", columns: Array(2001).fill("c") }),
  ),
  "id kind runId wireId traceId edits title text rows data items figure prompts usage base64 error __proto__",
);

const typed = (type, fields, needed = []) =>
  some({ type: fc.constant(type), ...fields, at: time, cursor: id }, ["type", ...needed]);
const patch = fc.array(fc.record({ op: words("add replace remove"), path: words(" /a"), value: odd }), {
  maxLength: 2,
});
const event = spoilt(
  fc.oneof(
    often(8, typed("part", { part }, ["part"])),
    typed("text", { text, id }),
    typed("reasoning", { text, id, parentId: id }),
    typed("draft", { text, title: text }),
    typed("status", { text }),
    typed("start", { reset: fc.boolean(), runId: id }),
    typed("trace", { title: text, done: fc.boolean() }),
    typed("remove", { id }),
    typed("meta", { meta: loose("a __proto__ id") }),
    typed("state", { state: odd, patch }),
    typed("signal", { name: id, data: odd }),
  ),
  "id text at cursor title __proto__",
);
const end = typed("end", { outcome: words("done waiting stopped failed disconnected"), error: odd, usage });

/** What a backend says in one run. With no `end`, the run goes on until something stops it. */
const run = some({ events: fc.array(event, { maxLength: 8 }), end: fc.option(end, { nil: undefined }) }, [
  "events",
  "end",
]);

const message = spoilt(
  some(
    {
      role: words("user assistant"),
      parts: fc.array(fc.oneof(often(9, part), odd), { maxLength: 3 }),
      id,
      parentId: id,
      createdAt: time,
      status: words("done waiting failed disconnected"),
    },
    ["role", "parts"],
  ),
  "id parentId meta state error usage statusText createdAt own __proto__",
);

const file = some({
  name: text,
  text,
  base64: text,
  size: fc.nat(),
  expiresAt: fc.constantFrom(5e9, 2e12),
  native: odd,
});
const feedback = fc.option(some({ rating: words("up down"), comment: text }, ["rating"]));
const answer = some({ decision: words("approve reject cancel"), values: odd, reason: text, output: odd }, ["decision"]);

/** A call to the store. `pick` chooses the message or request that it is about. */
const call = (name, given = fc.constant({})) => fc.record({ name: fc.constant(name), given, pick: fc.nat(9) });
const sound = fc.oneof(
  often(3, call("send", some({ text, attachments: fc.array(file, { maxLength: 2 }) }, ["text"]))),
  often(4, call("answer", answer)),
  often(2, call("retry")),
  call("stop"),
  call("edit", fc.record({ text })),
  call("keepEdits", fc.record({ edits: fc.record({ draft: fc.jsonValue({ maxDepth: 1 }).map(JSON.stringify) }) })),
  call("feedback", fc.record({ feedback })),
  call("showBranch"),
  call("renameThread", fc.record({ title: text })),
  call("setComposer", fc.record({ text })),
);
const mistyped = fc.oneof(
  call(
    "send",
    fc.record({ text, attachments: fc.tuple(loose("name text base64 size expiresAt runId wireId answer")) }),
  ),
  call("answer", spoilt(answer, "decision reason")),
  call("feedback", fc.record({ feedback: fc.oneof(odd, loose("rating comment")) })),
);

const parentsFirst = (messages) =>
  messages.every(({ parentId }, index) => !parentId || messages.slice(0, index).some(({ id }) => id === parentId));

const life = (calls, messages) =>
  fc.record({
    messages: fc.oneof(fc.constant([]), fc.array(messages, { maxLength: 4 }).filter(parentsFirst)),
    runs: fc.array(run, { minLength: 4, maxLength: 6 }),
    calls: fc.array(calls, { minLength: 3, maxLength: 10 }),
  });

/** All that happens to one thread: the host's first messages, the backend's runs, and the calls to the store. */
export const lives = life(sound, message);

/** The same, from a host with no types, which also writes the library's own fields. */
export const mistypedLives = life(fc.oneof(sound, mistyped), spoilt(message, "run traces answers feedback"));
