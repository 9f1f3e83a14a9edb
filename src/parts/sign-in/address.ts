import type { Ui } from "../../ui/scope.js";

/** The page where the reader signs in. */
export interface Address {
  readonly url: string;
  /** Shown, so that the reader knows where they are being sent. */
  readonly host: string;
  /** The host gave it, and not the agent. */
  readonly trusted: boolean;
}

/** Nothing, for an address that may not be opened. */
export function findAddress(written: string | undefined, trusted: boolean, { judgeUrl }: Ui): Address | undefined {
  if (!written) return undefined;
  const verdict = trusted ? { url: written } : judgeUrl(written, "link");
  const page = globalThis.location?.href;
  if (!("url" in verdict) || !URL.canParse(verdict.url, page)) return undefined;
  const { protocol, host } = new URL(verdict.url, page);
  return /^https?:$/.test(protocol) ? { url: verdict.url, host, trusted } : undefined;
}
