import type { ChatEvent, ChatStore, Transport } from "agentpane";
import { replay } from "agentpane/core";

/** One run, as it is saved. `events` is what `replay` takes, each with the time of its arrival as `at`. */
export interface Recording {
  readonly question: string;
  readonly events: readonly ChatEvent[];
}

export interface Take extends Recording {
  readonly id: number;
  readonly kind: "run" | "resume" | "replay";
}

const MOST_TAKES = 20;
const LONGEST_GAP = 2000;

/** Reads a saved run, or throws what is wrong with it. The store checks each event when it is played. */
export function readRecording(text: string): Recording {
  const { question, events } = Object(JSON.parse(text));
  if (typeof question !== "string" || !question.trim() || !Array.isArray(events)) {
    throw new Error('It needs a "question" and a list of "events".');
  }
  return { question, events };
}

/** The events at the pace they came in, without what would reach the server or the page a second time. */
async function* paced({ events }: Recording): AsyncIterable<ChatEvent> {
  let previous: number | undefined;
  for (const recorded of events) {
    const { at, cursor, runId, ...event } = Object(recorded);
    const gap = Math.min(at - (previous ?? at), LONGEST_GAP);
    if (gap > 0) await new Promise((resolve) => setTimeout(resolve, gap));
    previous = at;
    if (event.type !== "signal") yield event;
  }
}

/** Stands between the store and any transport, keeps the latest runs, and plays one again. */
export class Recorder {
  private takes: readonly Take[] = [];
  private count = 0;
  private cued: Recording | undefined;
  private readonly listeners = new Set<() => void>();

  /** Newest first. */
  readonly getTakes = (): readonly Take[] => this.takes;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  around(transport: Transport): Transport {
    const { resume } = transport;
    return {
      ...transport,
      run: (request, options) => {
        const { cued } = this;
        this.cued = undefined;
        const source = cued ? replay(() => paced(cued)) : transport;
        return this.record(cued ? "replay" : "run", request.messages, source.run(request, options));
      },
      resume: resume && ((run, options) => this.record("resume", run.messages, resume(run, options))),
    };
  }

  /** Asks the recording's question again, and answers it from the recording. */
  play(recording: Recording, store: ChatStore): Promise<void> {
    this.cued = recording;
    return store.send({ text: recording.question });
  }

  private async *record(
    kind: Take["kind"],
    messages: readonly { role: string; text: string }[],
    source: AsyncIterable<ChatEvent>,
  ): AsyncIterable<ChatEvent> {
    const events: ChatEvent[] = [];
    const question = messages.findLast(({ role }) => role === "user")?.text || "(an attachment)";
    this.publish([{ id: ++this.count, kind, question, events }, ...this.takes].slice(0, MOST_TAKES));
    for await (const event of source) {
      events.push({ ...event, at: Date.now() });
      this.publish([...this.takes]);
      yield event;
    }
  }

  private publish(takes: readonly Take[]): void {
    this.takes = takes;
    for (const listener of this.listeners) listener();
  }
}
