import type { Json, JsonObject } from "./json.js";
import type { MessageStatus, RunError } from "./message.js";
import type { BuiltInPart, StepIcon, Usage } from "./parts.js";

type Time = "startedAt" | "endedAt" | "expiresAt";
type Kept = "runId" | "wireId" | "traceId" | "answer" | "edits";

/** The fields of a part as an event gives them: all optional, with times as epoch milliseconds or ISO text. */
export type PartInputOf<P> = {
  readonly [Field in Exclude<keyof P, Kept>]?: (Field extends Time ? number | string : P[Field]) | undefined;
};

type Inputs<P> = P extends BuiltInPart ? PartInputOf<P> : never;

/** A new part, which needs a `kind`, or fields to merge into the part with this `id`. */
export type PartInput =
  Inputs<BuiltInPart> | { readonly kind: string; readonly id?: string; readonly [field: string]: unknown };

/** One JSON Patch (RFC 6902) operation. */
export interface PatchOperation {
  readonly op: "add" | "remove" | "replace" | "move" | "copy" | "test";
  readonly path: string;
  readonly from?: string;
  readonly value?: Json;
}

interface EventFields {
  start: { runId?: string; reset?: boolean };
  status: { text: string };
  trace: { title?: string; done?: boolean };
  text: { text: string; id?: string; parentId?: string };
  reasoning: { text: string; id?: string; parentId?: string };
  draft: { text?: string; title?: string; icon?: StepIcon };
  part: { part: PartInput };
  remove: { id: string };
  meta: { meta: JsonObject };
  state: { state?: Json; patch?: readonly PatchOperation[] };
  signal: { name: string; data?: Json };
  end: { outcome?: Exclude<MessageStatus, "running">; error?: string | RunError; usage?: Usage };
}

export type EventOf<Type extends keyof EventFields> = Readonly<EventFields[Type]> & {
  readonly type: Type;
  /** When it happened, in epoch milliseconds. Default: when the store received it. */
  readonly at?: number;
  /** The position in the stream after this event, given back to `resume`. */
  readonly cursor?: string;
};

/** What a backend says, one small step at a time. */
export type ChatEvent = { [Type in keyof EventFields]: EventOf<Type> }[keyof EventFields];
