const MAX_STEM = 60;

/**
 * A name that is only a name on every system: no folders, no control or direction characters, no reserved word.
 * `extension` (with no dot) is added unless the name already ends with it.
 */
export function safeFileName(name: string | undefined, fallback: string, extension?: string): string {
  const clean = (text: string): string =>
    text
      .slice(0, 1000)
      .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "")
      .replace(/[\\/:*?"<>|]+/g, "-")
      .replace(/^[\s.-]+|[\s.-]+$/g, "");
  const whole = clean(name ?? "") || clean(fallback) || "file";
  const named = !extension || whole.toLowerCase().endsWith(`.${extension}`) ? whole : `${whole}.${extension}`;
  const suffix = /\.\w{1,10}$/.exec(named)?.[0] ?? "";
  const stem = [...named.slice(0, named.length - suffix.length)].slice(0, MAX_STEM).join("");
  return stem.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") + suffix;
}
