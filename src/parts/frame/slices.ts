/** Long work that yields wherever it may be paused. */
export type Work<Result> = Generator<void, Result>;

const SLICE_MS = 12;

/** Gives the page a turn. A timer would be held to one a second in a background tab. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export function atOnce<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Does the work between turns of the page. Gives nothing if it is called off. */
export async function inSlices<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result | undefined> {
  for (await breathe(); !signal.aborted; await breathe()) {
    const pauseAt = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < pauseAt);
  }
  return undefined;
}
