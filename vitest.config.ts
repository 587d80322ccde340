import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These rest on signals, permissions or stand-in programs that are shell scripts. */
const POSIX_ONLY = ["test/git/{kill,write-failure,processes,confinement}.test.ts", "test/cli/init.test.ts"];

/** `npm run test:quick`: the rules, the models and the engine. They run in memory, and need no build. */
const QUICK = ["test/architecture.test.ts", "test/{rules,agents,engine,repairs}/*.test.ts"];

/**
 * These take longest, and go first: by size, vitest could leave one core to finish them alone. Those that start
 * thousands of processes come early, since a fork costs more once a worker has grown.
 */
const LONG = ["properties/fixes", "properties/git", "properties/early-exit", "git/kill", "properties/", "japanese"];

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      [...LONG, ""].findIndex((name) => moduleId.includes(name));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "quick" ? QUICK : ["test/**/*.test.ts"],
    exclude: process.platform === "win32" ? POSIX_ONLY : [],
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/environment.ts"],
    // No test mocks or changes a module, so they can share them.
    isolate: false,
    sequence: { sequencer: LongFirst },
    maxWorkers: "100%",
    // Tests run real git, hooks and installs. The limit is there to stop a hang, even on a busy machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
}));
