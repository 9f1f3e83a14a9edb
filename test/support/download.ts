import { commands } from "vitest/browser";

/** Runs a click and gives the file that the browser saved. */
export async function download(click) {
  await commands.expectDownload();
  await click();
  const { name, base64 } = await commands.takeDownload();
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return { name, bytes, text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) };
}
