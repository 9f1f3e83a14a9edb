import type { ThreadSummary } from "../../storage.js";

export type ThreadProblem = NonNullable<ThreadSummary["problem"]>;

/** Thrown for a thread that must be left as it is. */
export class Unreadable extends Error {
  readonly problem: ThreadProblem;

  constructor(problem: ThreadProblem, detail: string) {
    super(`${problem === "newer" ? "it was saved by a newer version" : "it is damaged"} (${detail})`);
    this.problem = problem;
  }
}

export function need(sound: unknown, detail: string): asserts sound {
  if (!sound) throw new Unreadable("damaged", detail);
}
