import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout, run } from "./run.js";

/** Builds and packs the package once, into a folder outside the checkout where the hosts are then installed. */
export default async function pack({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), "agentpane-hosts-"));
  await run(checkout, ["npm", "pack", "--pack-destination", folder]);
  provide("tarball", join(folder, (await readdir(folder))[0]));
  return () => rm(folder, { recursive: true, force: true });
}
