/** `link` and `download` need a click. The rest would be fetched as soon as they are drawn. */
export type UrlUse = "link" | "download" | "image" | "media" | "chart-asset";

/**
 * Decides on each URL that an agent supplies. Return a URL (the same or another) to allow it, `false` to refuse it,
 * or nothing for the default: web, mail and phone links work, and nothing loads from another origin before a click.
 */
export type ResolveUrl = (request: { url: string; use: UrlUse }) => string | false | undefined;

/** `ask` is a URL that may be fetched once the reader has clicked. */
export type UrlVerdict = { readonly access: "allowed" | "ask"; readonly url: string } | { readonly access: "refused" };

const REFUSED: UrlVerdict = { access: "refused" };

/** Stands in for the page on a server, and for pages with no origin of their own. */
export const NO_ORIGIN = "https://page.invalid";

function parse(url: string, origin: string): URL | undefined {
  try {
    return new URL(url, origin);
  } catch {
    return undefined;
  }
}

export function judgeUrl(url: string, use: UrlUse, origin: string, resolve?: ResolveUrl): UrlVerdict {
  const chosen = resolve?.({ url, use });
  const target = chosen === false ? undefined : parse(chosen || url, origin);
  if (!target || !url.trim() || target.protocol === "javascript:") return REFUSED;
  if (chosen) return { access: "allowed", url: chosen };

  const clicked = use === "link" || use === "download";
  if (/^https?:$/.test(target.protocol))
    return { access: clicked || target.origin === origin ? "allowed" : "ask", url };
  const allowed =
    use === "link"
      ? /^(mailto|tel):$/.test(target.protocol)
      : target.protocol === "blob:" || (clicked ? /^data:/ : /^data:(image|audio|video)\//).test(target.href);
  return allowed ? { access: "allowed", url } : REFUSED;
}
