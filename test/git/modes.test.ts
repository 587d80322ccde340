// The executable bit, on disk and in the index.
import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { config, expectSuccess, README, versionsOf } from "./fixtures.ts";

const SCRIPT = "#!/bin/sh\n";
const DRAFT = `${SCRIPT}echo draft\n`;
const PLUGIN = {
  ...config({ plugins: ["./team.mjs"] }),
  "team.mjs": `export default [{
    name: "runs", severity: "error", docs: { summary: "It runs.", why: "It must." },
    *check({ project }) {
      const path = "guard.sh";
      const fix = { safety: "safe", summary: "made it executable", changes: [{ kind: "mode", path, executable: true }] };
      if (project.snapshot.entry(path)?.executable === false) yield { path, message: "It is not executable", fix };
    },
  }];`,
};

const staged = () => Repo.create({ committed: PLUGIN, staged: { "guard.sh": SCRIPT, ...README } });
const indexMode = (repo) => repo.git("ls-files", "--format=%(objectmode)", "guard.sh").trim();
const headMode = (repo) => repo.git("ls-tree", "--format=%(objectmode)", "HEAD", "guard.sh").trim();
const runsOnDisk = (repo) => (statSync(repo.path("guard.sh")).mode & 0o100) !== 0;

describe.skipIf(process.platform === "win32")("where the disk holds the bit", () => {
  test("--fix sets it there, and leaves the index alone", () => {
    const repo = staged();
    expect(repo.json(["--fix"])).toMatchObject({ status: 0, fixed: [{ path: "guard.sh" }] });
    expect([runsOnDisk(repo), indexMode(repo)]).toEqual([true, "100644"]);
    expect([repo.cli().status, repo.cli(["--staged"]).status]).toEqual([0, 1]);
  });

  test("--diff gives a patch that sets it", () => {
    const repo = staged();
    expectSuccess(repo.run("git", ["apply"], { input: repo.cli(["--diff"]).stdout }));
    expect(runsOnDisk(repo)).toBe(true);
  });

  test("the hook sets both, and keeps unstaged text out of the commit", () => {
    const repo = staged().write({ "guard.sh": DRAFT }).installHook();
    expectSuccess(repo.commit());
    expect([headMode(repo), runsOnDisk(repo)]).toEqual(["100755", true]);
    expect(versionsOf(repo, "guard.sh")).toEqual([SCRIPT, SCRIPT, DRAFT]);
  });

  test("git commit <path> sets it in both indexes", () => {
    const repo = staged().installHook();
    expectSuccess(repo.commit(["guard.sh"]));
    expect([headMode(repo), indexMode(repo)]).toEqual(["100755", "100755"]);
  });
});

describe("where only the index holds it", () => {
  const modeless = () => {
    const repo = staged();
    repo.git("config", "core.fileMode", "false");
    return repo;
  };

  test("the disk's bit does not count", () => {
    const repo = modeless().write({ "guard.sh": { executable: SCRIPT } });
    expect(repo.cli().status).toBe(1);
    repo.git("update-index", "--chmod=+x", "guard.sh");
    expect(repo.write({ "guard.sh": SCRIPT }).cli().status).toBe(0);
  });

  test("--fix sets it there, and stages no text", () => {
    const repo = modeless().write({ "guard.sh": DRAFT });
    expectSuccess(repo.cli(["--fix"]));
    expect([indexMode(repo), ...versionsOf(repo, "guard.sh")]).toEqual(["100755", null, SCRIPT, DRAFT]);
  });

  test("--staged --fix does not send the user to a git add that would miss it", () => {
    expect(modeless().cli(["--staged", "--fix"]).stdout).toContain("`lint-instructions --staged --fix --restage`");
  });

  test("the hook commits it", () => {
    const repo = modeless().installHook();
    expectSuccess(repo.commit());
    expect([headMode(repo), repo.status()]).toEqual(["100755", ""]);
  });
});
