import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const GITCONFIG = `
[user]
name = Test
email = test@example.com
[init]
defaultBranch = main
# Otherwise each commit starts one more process, which in newer versions outlives it.
[maintenance]
auto = false
`;

/**
 * Builds the package afresh for each run of the tests, so that none of them can pass on a stale dist/. The quick
 * mode and NO_BUILD spare that for tests which run in memory.
 */
export default function setup({ config, provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lint-instructions-test-")));
  const built = join(scratch, "package");
  if (config.mode !== "quick" && !process.env.NO_BUILD) {
    execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", join(built, "dist")], { stdio: "inherit" });
    copyFileSync("package.json", join(built, "package.json"));
  }
  mkdirSync(join(scratch, "home"));
  writeFileSync(join(scratch, "home/.gitconfig"), GITCONFIG);
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
