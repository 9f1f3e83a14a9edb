/** The tab's own note comes first, so that two tabs each come back to their own thread. */
const PLACES = ["sessionStorage", "localStorage"] as const;

const keyOf = (name: string): string => `agentpane:${name}:thread`;

/** The id of the thread that was last in view: "" if it was empty, and nothing if that is not known. */
export function recallThread(name: string): string | undefined {
  try {
    return PLACES.map((place) => globalThis[place].getItem(keyOf(name))).find((id) => id !== null);
  } catch {
    return undefined;
  }
}

export function noteThread(name: string, id: string): void {
  try {
    for (const place of PLACES) globalThis[place].setItem(keyOf(name), id);
  } catch {
    // Where the browser refuses, the newest thread opens instead.
  }
}
