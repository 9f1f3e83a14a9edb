import { defineConfig } from "vitest/config";

const project = (name: string, include: string[]) => ({
  test: {
    name,
    include,
    root: import.meta.dirname,
    globalSetup: "support/pack.ts",
    // Patience for installs and builds on a busy machine. No test asserts on time.
    testTimeout: 300_000,
    hookTimeout: 560_000,
    expect: { poll: { timeout: 90_000 } },
  },
});

/** The tests that install the packed package. They are slow, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("hosts", ["*.host.ts"]),
      project("firefox", ["firefox.check.ts"]),
      project("package", ["package.check.ts"]),
    ],
  },
});
