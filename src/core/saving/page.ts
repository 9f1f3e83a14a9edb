/** Tells when the page may be about to go, and when it is shown again. Outside a browser it tells nothing. */
export function watchPage(on: { leaving(): void; back(): void }, signal: AbortSignal): void {
  const onVisibility = (): void => (document.hidden ? on.leaving() : on.back());
  globalThis.document?.addEventListener("visibilitychange", onVisibility, { signal });
  globalThis.addEventListener?.("beforeunload", on.leaving, { signal });
}
