import type { ChatEvent, PartInput } from "../../core/events.js";
import { compact, type Json, type JsonObject } from "../../core/json.js";
import { endWith, WireError } from "../../wire/wire-error.js";
import { asObject } from "../fields.js";
import type { Decoder } from "../stream.js";
import { outputText } from "./output.js";
import { withPlan } from "./plan.js";
import { artifactFiles, blockedNotice, diagnosticNotices, failureText, readUsage } from "./result.js";
import { camelKeys } from "./spelling.js";
import { readSteps, type Step, said } from "./steps.js";

export interface RunSettings {
  readonly tasks?: readonly Json[];
  readonly budget?: JsonObject;
  /** The ids of the steps that the message already has, when a run is resumed. */
  readonly shown?: readonly string[];
}

/** How the run has ended, or nothing while it goes on. */
export function outcomeOf({ status, completed }: JsonObject): "done" | "failed" | undefined {
  const word = said(status)?.toUpperCase() ?? "";
  if (/^(FAILED|ABORTED|CANCELLED|ERROR)$/.test(word)) return "failed";
  return (completed ?? word === "SUCCESS") ? "done" : undefined;
}

/** Reads polls. Each holds the full list of steps so far, and only those that have changed become events. */
export function createDecoder({ tasks = [], budget = {}, shown = [] }: RunSettings): Decoder<Json> {
  let sent = new Map(shown.map((id) => [id, ""]));
  let steps: Step[] = [];
  let ended = false;

  function* updateSteps(succeeded: boolean): Iterable<ChatEvent> {
    const parts = withPlan(steps, tasks, succeeded);
    const before = sent;
    const now = new Map(parts.map((part) => [part.id, JSON.stringify(part)]));
    // A poll with no steps says nothing of those that a resumed message has.
    if (steps.length === 0 && shown.length > 0) return;
    sent = now;
    for (const id of before.keys()) if (!now.has(id)) yield { type: "remove", id };
    for (const part of parts) if (before.get(part.id) !== now.get(part.id)) yield { type: "part", part };
  }

  return {
    *read(poll) {
      if (ended) return;
      const raw = asObject(poll);
      const body = camelKeys(raw);
      const data = camelKeys(body.data);
      const outcome = outcomeOf(body);
      const blocked = blockedNotice(data);
      const listed = readSteps(data);
      if (listed.length > 0) steps = listed;
      const { stage, tool } = asObject(body.progress);
      const text = [said(stage), said(tool)].filter(Boolean).join(": ");
      if (text && !outcome) yield { type: "status", text };
      yield* updateSteps(outcome === "done" && !blocked);
      if (!outcome) return;

      ended = true;
      const answer = outputText(outcome === "done" && typeof body.data === "string" ? body.data : data.output);
      const answers: PartInput[] = answer ? [{ id: "answer", kind: "text", text: answer }] : [];
      for (const part of [
        ...answers,
        ...artifactFiles(data),
        ...(blocked ? [blocked] : []),
        ...diagnosticNotices(data),
      ]) {
        yield { type: "part", part };
      }
      const usage = readUsage(body, data, steps, budget);
      const message =
        failureText(raw, asObject(body.data)) ?? said(body.data) ?? `The run ended as ${said(body.status)}.`;
      yield compact({ type: "end", outcome, usage, error: outcome === "failed" ? { message } : undefined });
    },
    // A poll that fails says nothing of the run, so Retry must poll again and not pay for another.
    close: (thrown) => (ended ? [] : [{ ...endWith(thrown ?? new WireError("cut")), outcome: "disconnected" }]),
  };
}
