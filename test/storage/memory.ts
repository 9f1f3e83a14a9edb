let made = 0;

/** A storage as a host would write one for its server: everything goes through JSON. */
export function memoryStorage({ watch = true, threads = [] } = {}) {
  const copy = (value) => value && JSON.parse(JSON.stringify(value));
  const stored = new Map(copy(threads).map((thread) => [thread.head.id, thread]));
  const listeners = new Set();
  const saves = [];
  const tell = () => setTimeout(() => listeners.forEach((listener) => void listener()));
  return {
    stored,
    saves,
    listeners,
    name: `memory-${made++}`,
    delay: 0,
    list: async () => copy([...stored.values()].map(({ head }) => head)),
    load: async ({ threadId }) => copy(stored.get(threadId)),
    async save(change) {
      const { head, entries, base } = copy(change);
      const old = stored.get(head.id);
      if ((old?.head.revision ?? 0) !== base) return false;
      stored.set(head.id, { head, entries: { ...old?.entries, ...entries } });
      saves.push(entries);
      tell();
      return true;
    },
    async remove({ threadId }) {
      stored.delete(threadId);
      tell();
    },
    ...(watch && {
      watch(listener) {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    }),
  };
}
