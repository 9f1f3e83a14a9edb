import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

export const checkout = join(import.meta.dirname, "../../..");

/** Vitest sets NODE_ENV to "test", under which a build would keep React's development code. */
export function environment(extra) {
  const { NODE_ENV, ...inherited } = process.env;
  return { ...inherited, NEXT_TELEMETRY_DISABLED: "1", ...extra };
}

/** Runs a command to its end and gives what it printed. If it fails, so does this, with all of its output. */
export async function run(cwd, [command, ...args], env = {}) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: environment(env), maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
