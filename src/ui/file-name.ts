/** File systems allow 255 bytes. The rest is for the extension and a number that tells two files apart. */
const MAX_STEM_BYTES = 200;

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
  const { read } = new TextEncoder().encodeInto(
    named.slice(0, named.length - suffix.length),
    new Uint8Array(MAX_STEM_BYTES),
  );
  const stem = named.slice(0, read);
  return stem.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") + suffix;
}
