import { EventEmitter, once } from "node:events";

/** One run's events, kept so that it can outlive the connection that started it. */
interface Run {
  /** Whole SSE frames. The id of each is its position, from 1. */
  readonly frames: string[];
  readonly changes: EventEmitter;
  readonly stop: () => void;
  size: number;
  done: boolean;
}

const HEADERS = { "content-type": "text/event-stream; charset=utf-8", "cache-control": "no-cache, no-transform" };

/** The latest runs, in memory. A backend with several servers would keep them in something that they share. */
export class Runs {
  private readonly runs = new Map<string, Run>();
  private readonly most: { runs: number; characters: number };

  constructor(most = { runs: 100, characters: 20_000_000 }) {
    this.most = most;
  }

  /** Reads a response of `agentResponse` to its end, whether or not anyone is listening. */
  keep(id: string, body: NonNullable<Response["body"]>): void {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    const run: Run = {
      frames: [],
      changes: new EventEmitter(),
      stop: () => void reader.cancel(),
      size: 0,
      done: false,
    };
    this.forget(id);
    this.runs.set(id, run);
    void this.record(run, reader);
  }

  /** The events after the one with id `after`, and then the rest as they come. */
  follow(id: string, after = 0): Response {
    const run = this.runs.get(id);
    if (!run) return Response.json({ error: { message: "That run is no longer kept." } }, { status: 404 });
    let sent = after;
    const frames = new ReadableStream<string>({
      async pull(stream) {
        while (sent >= run.frames.length && !run.done) await once(run.changes, "change");
        const frame = run.frames[sent++];
        if (frame) stream.enqueue(frame);
        else stream.close();
      },
    });
    return new Response(frames.pipeThrough(new TextEncoderStream()), { headers: HEADERS });
  }

  stop(id: string): void {
    this.runs.get(id)?.stop();
  }

  private async record(run: Run, reader: ReadableStreamDefaultReader<string>): Promise<void> {
    // `agentResponse` writes one whole event, or one comment, in each chunk.
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      if (chunk.value.startsWith(":")) continue;
      run.frames.push(`id: ${run.frames.length + 1}\n${chunk.value}`);
      run.size += chunk.value.length;
      run.changes.emit("change");
      this.trim();
    }
    run.done = true;
    run.changes.emit("change");
  }

  private trim(): void {
    let size = [...this.runs.values()].reduce((total, run) => total + run.size, 0);
    for (const [id, run] of this.runs) {
      if (this.runs.size <= this.most.runs && size <= this.most.characters) return;
      size -= run.size;
      this.forget(id);
    }
  }

  private forget(id: string): void {
    this.stop(id);
    this.runs.delete(id);
  }
}
