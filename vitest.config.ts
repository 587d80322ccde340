import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These rest on signals, permissions or stand-in programs that are shell scripts. */
const POSIX_ONLY = ["test/git/{kill,write-failure,processes,confinement}.test.ts", "test/cli/init.test.ts"];

/** `npm run test:quick`: the rules, the models and the recorded cases. They run in memory, and need no build. */
const QUICK = ["test/architecture.test.ts", "test/{rules,agents,conformance,engine,repairs}/*.test.ts"];

/** These take longest. Vitest would go by a file's size, and leave one core to finish them alone. */
const LONG = /\/test\/(?:properties\/|git\/kill|messages\/japanese)/;

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONG.test(moduleId) ? 0 : 1);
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
    // Tests run real git, hooks and installs. The limit is there to stop a hang, not to measure speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
