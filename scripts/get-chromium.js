// Gets a Chromium for the tests where there is none: Debian's package when root, else Playwright's own.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./chromium.js";

const run = (command) => execSync(command, { stdio: "inherit" });

if (
  !findChromium() &&
  process.getuid?.() === 0 &&
  existsSync("/etc/debian_version") &&
  !existsSync("/etc/lsb-release")
) {
  run("apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium");
}
if (!findChromium()) run("npx playwright install chromium --no-shell");
