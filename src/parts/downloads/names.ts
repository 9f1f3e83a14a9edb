/** Numbers the repeats: "a.csv", "a (2).csv". Windows and macOS ignore case, so that counts as a repeat. */
export function distinctNames(names: readonly string[]): string[] {
  const key = (name: string): string => name.normalize().toLowerCase();
  const taken = new Set(names.map(key));
  const counts = new Map<string, number>();
  return names.map((name) => {
    let count = counts.get(key(name)) ?? 0;
    const numbered = (): string => name.replace(/(\.tar)?\.\w+$|$/, (extension) => ` (${count})${extension}`);
    do count++;
    while (count > 1 && taken.has(key(numbered())));
    counts.set(key(name), count);
    if (count === 1) return name;
    taken.add(key(numbered()));
    return numbered();
  });
}
