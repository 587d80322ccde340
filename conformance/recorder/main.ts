// `npm run record`: installs the agents, which needs the network, then records where there is none.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install } from "./install.ts";
import { runIsolated } from "./isolation.ts";
import { parseOptions, USAGE } from "./options.ts";
import { type Plan, selectCases } from "./plan.ts";
import { assertNothingInherited } from "./sandbox.ts";

function main(): number {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  if (process.platform !== "linux") throw new Error("recording needs Linux namespaces");
  const temp = realpathSync(tmpdir());
  assertNothingInherited(temp);

  const batches = selectCases(options).map(({ agent, release, entries }) => ({ ...install(agent, release), entries }));
  const workDir = mkdtempSync(join(temp, "lint-instructions-record-"));
  const plan: Plan = { batches, workDir, jobs: options.jobs, write: options.write, keep: options.keep };
  // Ctrl-C stops the worker; this process stays to clean up.
  process.on("SIGINT", () => {});
  try {
    return runIsolated(new URL("worker.ts", import.meta.url), JSON.stringify(plan));
  } finally {
    if (options.keep) console.error(`Sandboxes kept in ${workDir}`);
    else rmSync(workDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`record: ${(error as Error).message}`);
  process.exitCode = 2;
}
