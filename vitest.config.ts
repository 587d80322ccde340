import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These rest on signals, permissions or stand-in programs that are shell scripts. */
const POSIX_ONLY = [
  "test/git/{kill,write-failure,processes,confinement}.test.ts",
  "test/cli/{init,workflows}.test.ts",
  "test/install/from-a-clone.test.ts",
];

/** `npm run test:quick`: the rules and the engine. They run in memory, and need no build. */
const QUICK = ["test/architecture.test.ts", "test/{rules,engine,edits}/*.test.ts"];

/**
 * What starts processes goes first, since a fork costs far more once a worker has grown. In each half the longest
 * files lead: by size, vitest could leave one core to finish them alone.
 */
const ORDER = [
  /\/test\/(?:properties\/(?:git|early-exit)|git\/kill)\./,
  /\/test\/(?:git|run|cli|install|editor|config)\//,
  /\/test\/properties\/(?:fixes|hostile-sizes)\./,
  /\/test\/(?:properties|messages)\//,
  /./,
];

class InOrder extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => ORDER.findIndex((pattern) => pattern.test(moduleId));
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
    sequence: { sequencer: InOrder },
    maxWorkers: "100%",
    // Tests run real git, hooks and installs. The limit is there to stop a hang, even on a busy machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
}));
