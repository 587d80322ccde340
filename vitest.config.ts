import { defineConfig } from "vitest/config";

/** These rest on signals, permissions or stand-in programs that are shell scripts. */
const POSIX_ONLY = ["test/git/{kill,write-failure,processes,confinement}.test.ts", "test/cli/init.test.ts"];

/** `npm run test:quick`: the rules, the models and the recorded cases. They run in memory, and need no build. */
const QUICK = ["test/architecture.test.ts", "test/{rules,agents,conformance,engine,repairs}/*.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "quick" ? QUICK : ["test/**/*.test.ts"],
    exclude: process.platform === "win32" ? POSIX_ONLY : [],
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/environment.ts"],
    // No test mocks or changes a module, so they can share them.
    isolate: false,
    maxWorkers: "100%",
    // Tests run real git, hooks and installs. The limit is there to stop a hang, not to measure speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
