import { setTimeout as sleep } from "node:timers/promises";
import type { Turn } from "agentpane/agent";
import type { Usage } from "agentpane/core";

type Step = Parameters<Turn["step"]>[0];

/** How long each pause is, by the request's `speed`. */
const PACES = new Map<unknown, number>([
  ["instant", 0],
  ["slow", 5],
]);

/** A made-up price list, in dollars a token. */
const PRICE = { input: 3e-6, output: 15e-6 };

const countTokens = (text: string): number => text.match(/\w+|[^\w\s]/g)?.length ?? 0;

/** Does a turn's work at the pace of a real agent, and counts what it reads, writes and calls. */
export class Work {
  readonly turn: Turn;
  private readonly pace: number;
  private readonly startedAt = Date.now();
  private inputTokens: number;
  private outputTokens = 0;
  private calls = 0;

  constructor(turn: Turn) {
    this.turn = turn;
    this.pace = PACES.get(turn.request.speed) ?? 1;
    this.inputTokens = countTokens([...turn.history.map(({ text }) => text), turn.question].join(" "));
  }

  async pause(milliseconds: number): Promise<void> {
    if (this.pace > 0) await sleep(milliseconds * this.pace, undefined, { signal: this.turn.abortSignal });
  }

  /** Shows the thinking line for a moment. */
  async status(text: string): Promise<void> {
    this.turn.status(text);
    await this.pause(600);
  }

  think(text: string, parentId?: string): Promise<void> {
    return this.stream(text, (word) => this.turn.reasoning(word, { parentId }));
  }

  async draft(text: string): Promise<void> {
    await this.stream(text, (word) => this.turn.draft(word));
    await this.pause(500);
  }

  say(text: string): Promise<void> {
    return this.stream(text, (word) => this.turn.text(word));
  }

  /** A step that calls a tool. What `tool` returns is its output, and what it throws fails it. */
  async call<Output>(step: Step, milliseconds: number, tool: () => Output): Promise<Output> {
    const id = this.turn.step({ ...step, status: "running" });
    this.calls += 1;
    await this.pause(milliseconds);
    try {
      const output = tool();
      this.inputTokens += countTokens(JSON.stringify(output));
      this.turn.step({ id, status: "done", output });
      return output;
    } catch (error) {
      this.turn.step({ id, status: "failed", output: { error: (error as Error).message } });
      throw error;
    }
  }

  /** A step that holds others, which name its id as their `parentId`. */
  async group<Result>(step: Step, run: (id: string) => Promise<Result>): Promise<Result> {
    const id = this.turn.step({ ...step, status: "running" });
    const result = await run(id);
    this.turn.step({ id, status: "done" });
    return result;
  }

  /** Nothing for a scene that wrote straight to the turn. */
  usage(): Usage | undefined {
    const { inputTokens, outputTokens, calls } = this;
    if (outputTokens === 0) return undefined;
    const cost = Number((inputTokens * PRICE.input + outputTokens * PRICE.output).toFixed(4));
    return { inputTokens, outputTokens, calls: calls || undefined, cost, durationMs: Date.now() - this.startedAt };
  }

  private async stream(text: string, write: (word: string) => void): Promise<void> {
    this.outputTokens += countTokens(text);
    for (const word of text.split(/(?<=\s)(?=\S)/)) {
      write(word);
      await this.pause(22);
    }
  }
}
