// Runs the built command line on Node for Windows, under Wine. See docs/contributing/platform-tests.md.
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "../../src/errors.ts";
import { CHECKS } from "./checks.ts";
import { Machines } from "./machines.ts";

const [nodeExe, only = ""] = process.argv.slice(2);
if (!nodeExe || !existsSync(nodeExe) || !existsSync("dist/cli.js")) {
  console.error("Usage: npm run build && npm run wine -- path/to/node.exe [pattern of the checks to run]");
  process.exit(2);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lint-instructions-wine-")));
const machines = new Machines(scratch, resolve(nodeExe));
const counts = { passed: 0, skipped: 0, failed: 0 };
try {
  machines.boot();
  console.log(machines.windows(scratch, ["-p", '"Node " + process.version + " on " + process.platform']).stdout.trim());
  for (const { name, run } of CHECKS.filter((check) => new RegExp(only).test(check.name))) {
    try {
      const whySkipped = run(machines);
      counts[whySkipped ? "skipped" : "passed"]++;
      console.log(whySkipped ? `skipped ${name}: ${whySkipped}` : `passed  ${name}`);
    } catch (thrown) {
      counts.failed++;
      console.log(`FAILED  ${name}\n${messageOf(thrown)}`);
    }
  }
} finally {
  machines.shutDown();
  rmSync(scratch, { recursive: true, force: true });
}
console.log(`${counts.passed} passed, ${counts.skipped} skipped, ${counts.failed} failed`);
process.exitCode = counts.failed || !counts.passed ? 1 : 0;
