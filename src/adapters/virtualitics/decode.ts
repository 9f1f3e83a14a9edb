import type { ChatEvent } from "../../core/events.js";
import { compact, isObject, type Json, type JsonObject } from "../../core/json.js";
import type { StepIcon } from "../../core/parts.js";
import { asObject, asObjects, asText } from "../fields.js";
import { type Decoder, UNREADABLE } from "../stream.js";
import { Answer } from "./answer.js";
import { readElement } from "./elements.js";
import { type Effect, type Format, NAMES } from "./options.js";

/** A turn only ever moves forward through these. */
const PHASE = { thinking: 0, trace: 1, draft: 2, message: 3 };

/** Gives the function that says what an event does. A name that the host gives wins over a default. */
export function effectReader(names: Format["names"] = {}): (event: Json | undefined) => Effect | undefined {
  const given = compact(names);
  const entries = [...Object.entries(NAMES).filter(([effect]) => !(effect in given)), ...Object.entries(given)];
  const effects = new Map<unknown, Effect>(
    entries.flatMap(([effect, t]) => [t].flat().map((name) => [name, effect as Effect] as const)),
  );
  return (event) => effects.get(asObject(event).t);
}

function iconOf({ icon }: JsonObject): StepIcon | undefined {
  return asText(icon)?.toLowerCase() === "checkmark" ? "checkmark" : undefined;
}

/** A source has no address and no snippet, so each is a chip, whose click gives the host all that is known of it. */
function* chips(cards: Json | undefined): Iterable<ChatEvent> {
  for (const card of asObjects(cards)) {
    const sources = asObjects(card.data);
    for (const source of sources.length > 0 ? sources : [{}]) {
      const title = asText(source.title) || asText(source.card_title) || asText(card.title);
      const data = { ...source, group: card.title ?? null };
      // A second list adds to the first, and the id keeps a source that is in both to one chip.
      const id = `source:${JSON.stringify([card.title, title, source.element_type, source.element_id, source.card_id])}`;
      if (title) yield { type: "part", part: { id, kind: "source", title, data } };
    }
  }
}

/** Reads the `{ t, d }` events of one turn. `undefined` stands for one that was not JSON. */
export function createDecoder({ names, marker }: Format): Decoder<Json | undefined> {
  const effectOf = effectReader(names);
  const answer = new Answer(marker);
  const failures: string[] = [];
  let phase = PHASE.thinking;
  let ended = false;

  function* openTrace(title?: string): Iterable<ChatEvent> {
    if (phase >= PHASE.trace) return;
    phase = PHASE.trace;
    yield compact({ type: "trace", title });
  }

  function* draft(fields: JsonObject, text: string | undefined): Iterable<ChatEvent> {
    if (phase < PHASE.draft) {
      phase = PHASE.draft;
      yield {
        type: "part",
        part: compact({ id: "draft", kind: "draft", title: asText(fields.title), icon: iconOf(fields) }),
      };
    }
    if (phase === PHASE.draft && text) yield { type: "draft", text };
  }

  /** The reducer does this for text alone, and a message may open with an element or half a marker. */
  function* openMessage(): Iterable<ChatEvent> {
    if (phase === PHASE.message) return;
    if (phase === PHASE.thinking) yield { type: "status", text: "" };
    if (phase === PHASE.draft) yield { type: "remove", id: "draft" };
    yield { type: "trace", done: true };
    phase = PHASE.message;
  }

  function* apply(effect: Effect | undefined, d: Json | undefined): Iterable<ChatEvent> {
    const fields = asObject(d);
    const text = asText(d) ?? asText(fields.content);
    const title = asText(d) || asText(fields.title) || undefined;
    switch (effect) {
      case "thinking":
        if (phase === PHASE.thinking) yield { type: "status", text: text ?? "" };
        return;
      case "traceStart":
        return yield* openTrace(title);
      case "traceText":
        if (phase > PHASE.trace || !text) return;
        yield* openTrace();
        return yield { type: "reasoning", text };
      case "tool":
      case "traceStep": {
        if (phase > PHASE.trace) return;
        // Older agents name their tools between lines of thinking, and those lines must still show.
        if (effect === "traceStep") yield* openTrace();
        const step = compact({ kind: "step", title, text: asText(fields.content), icon: iconOf(fields) });
        return yield { type: "part", part: step };
      }
      case "traceEnd":
        return yield { type: "trace", done: true };
      case "draftStart":
        return yield* draft({ ...fields, title: title ?? null }, undefined);
      case "draft":
        return yield* draft(fields, text);
      case "message":
        if (!text) return;
        yield* openMessage();
        return yield* answer.token(text);
      case "element":
        return yield* answer.element(asText(fields.id) ?? "", readElement(fields));
      case "sources":
        return yield* chips(d);
      case "metadata":
        return yield { type: "meta", meta: fields };
      case "pageRefresh":
        return yield { type: "signal", name: "page_refresh" };
      case "pageUpdate":
        return yield { type: "signal", name: "page_update", data: d ?? null };
      case "waiting":
        return yield { type: "signal", name: "waiting" };
      case "exception":
        failures.push(text ?? asText(fields.message) ?? "");
        return yield { type: "trace", done: true };
      case "end":
        ended = true;
    }
  }

  return {
    *read(event) {
      if (ended) return;
      if (event === undefined) yield UNREADABLE;
      else if (isObject(event)) yield* apply(effectOf(event), event.d);
    },
    *close() {
      yield* answer.finish();
      if (failures.length > 0)
        yield { type: "end", outcome: "failed", error: { message: [...new Set(failures)].join("\n") } };
      else if (ended) yield { type: "end" };
    },
  };
}
