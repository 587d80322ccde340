import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/environment.ts"],
    // No test mocks or changes a module, so they can share them.
    isolate: false,
    maxWorkers: "100%",
    // Tests run real git, hooks and installs. The limit is there to stop a hang, not to measure speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
