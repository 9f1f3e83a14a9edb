import { Zip, ZipDeflate, ZipPassThrough } from "fflate";

const PACKED = /\.(zip|gz|7z|png|jpe?g|gif|webp|avif|mp[34]|m4a|ogg|webm|mov|xlsx|docx|pptx|parquet)$/i;
const CHUNK = 512 * 1024;

/** Packs a piece at a time, so the page stays alive with no worker, which a strict content policy would refuse. */
export async function zipFile(entries: readonly { name: string; content: Blob }[], signal: AbortSignal): Promise<Blob> {
  const pieces: BlobPart[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece as Uint8Array<ArrayBuffer>);
  });
  for (const { name, content } of entries) {
    const entry = PACKED.test(name) ? new ZipPassThrough(name) : new ZipDeflate(name, { level: 4 });
    zip.add(entry);
    for (let at = 0; at === 0 || at < content.size; at += CHUNK) {
      entry.push(new Uint8Array(await content.slice(at, at + CHUNK).arrayBuffer()), at + CHUNK >= content.size);
      signal.throwIfAborted();
    }
  }
  zip.end();
  return new Blob(pieces, { type: "application/zip" });
}
