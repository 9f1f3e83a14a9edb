const { port1, port2 } = new MessageChannel();
const waiting = [];
port1.onmessage = () => waiting.shift()();

export const nextTask = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(null);
  });

/** Resolves in the task after the next frame has been laid out and painted. */
export const painted = () => new Promise((resolve) => requestAnimationFrame(() => resolve(nextTask())));

/** Lets frames pass until something holds. */
export async function until(what, holds) {
  const deadline = performance.now() + 60_000;
  do {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await painted();
  } while (!holds());
}

/** Marks some work in the trace. Its tasks are summed under `name`, and divided by `count`. */
export async function measure(name, count, work) {
  performance.mark(`start ${name} ${count}`);
  await nextTask();
  await work();
  await nextTask();
  performance.mark("end");
  await nextTask();
}

/** Lets what an earlier step left for later happen outside the next measurement. */
export async function rest(frames = 2) {
  for (let frame = 0; frame < frames; frame++) await painted();
}
