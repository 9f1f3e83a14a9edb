import type { ChatEvent, EventOf } from "../core/events.js";
import { type Frame, readFrames } from "../wire/frames.js";
import { send, type TransportOptions, type WireRequest } from "../wire/request.js";
import { endWith, WireError } from "../wire/wire-error.js";

/** Turns one run of a protocol into our events. It does no I/O, and is made anew for each run. */
export interface Decoder<Input = Frame> {
  read(input: Input): Iterable<ChatEvent>;
  /** Gives whatever was held back. `thrown` is why the stream broke or never opened, if it did. */
  close(thrown?: unknown): Iterable<ChatEvent>;
}

/** For content that could not be read. Its id keeps it to one notice a message. */
export const UNREADABLE: ChatEvent = {
  type: "part",
  part: { id: "unreadable", kind: "notice", level: "warning", code: "unreadable" },
};

/** The frames of the reply to one request, which is made, and may fail, only when they are first read. */
export async function* requestFrames(
  options: TransportOptions,
  request: () => WireRequest | Promise<WireRequest>,
  signal: AbortSignal,
): AsyncIterable<Frame> {
  const { headers, ...rest } = await request();
  yield* readFrames(await send(options, { ...rest, headers: { accept: "text/event-stream", ...headers } }, signal));
}

/**
 * A run's events, with exactly one `end` once the stream has closed: the last that the decoder gave or, if it gave
 * none, the one for what was thrown or for a cut. After an abort there is none, as the store has ended the run.
 */
export async function* decodeStream<Input>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  decoder: Decoder<Input>,
  signal: AbortSignal,
): AsyncIterable<ChatEvent> {
  let end: EventOf<"end"> | undefined;
  function* holdEnd(events: Iterable<ChatEvent>): Iterable<ChatEvent> {
    for (const event of events) {
      if (event.type === "end") end = event;
      else yield event;
    }
  }
  let thrown: unknown;
  try {
    for await (const input of inputs) {
      if (signal.aborted) return;
      yield* holdEnd(decoder.read(input));
    }
  } catch (error) {
    thrown = error;
  }
  if (signal.aborted) return;
  yield* holdEnd(decoder.close(thrown));
  yield end ?? endWith(thrown ?? new WireError("cut"));
}

/** Whether a frame began as a JSON object and is not one, so that something was lost. */
export function isGarbled({ data, text }: Frame): boolean {
  return data === undefined && /^\s*\{/.test(text);
}

/**
 * Fails a run whose frames were all of another protocol, as when a url is paired with the wrong adapter.
 * It would otherwise look like a lost connection, or an empty answer.
 */
export function expecting(protocol: string, isOurs: (frame: Frame) => boolean, decoder: Decoder): Decoder {
  let foreign: Frame | undefined;
  let recognised = false;
  return {
    read(frame) {
      recognised ||= isOurs(frame);
      if (frame.data !== undefined) foreign ??= frame;
      return decoder.read(frame);
    },
    close(thrown) {
      if (recognised || !foreign) return decoder.close(thrown);
      return [
        endWith(new WireError("format", `expected ${protocol}, got ${JSON.stringify(foreign.data).slice(0, 200)}`)),
      ];
    },
  };
}
