/** An async iterable that is fed from outside. */
export function queue() {
  const items = [];
  let wake;
  return {
    push(...added) {
      items.push(...added);
      wake?.();
    },
    async *[Symbol.asyncIterator]() {
      for (;;) {
        yield* items.splice(0);
        if (items.length === 0) await new Promise((resolve) => (wake = resolve));
      }
    },
  };
}
