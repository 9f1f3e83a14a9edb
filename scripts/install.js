// Installs the dependencies where they are missing or older than the lockfile, so that a fresh clone needs one command.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm ci --ignore-scripts --include=dev", { stdio: "inherit" });
}
