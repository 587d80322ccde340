// Real commits under the real hook managers, set up by init.
import { realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { consumer, FAULTY, OUTCOME, outcomeIn, stageFaultInPart } from "./consumer.ts";

function withLintStaged(files = {}) {
  const repo = consumer({
    packages: ["lint-instructions", "husky", "lint-staged"],
    files: { ".husky/pre-commit": "lint-staged\n", ".lintstagedrc": '{ "*.md": "touch .git/ran" }', ...files },
  });
  expect(repo.cli(["init"]).stdout).toContain("before lint-staged");
  return repo;
}

test("before lint-staged, one commit is repaired and lint-staged still runs", () => {
  const repo = withLintStaged();
  expect(stageFaultInPart(repo).commit().status).toBe(0);
  expect(outcomeIn(repo)).toEqual(OUTCOME);
  expect(repo.onDisk(".git/ran")).toBe("");
});

test("before lint-staged, a commit that only deletes is checked", () => {
  const repo = withLintStaged({ "CLAUDE.md": "@AGENTS.md\n@style.md\n", "style.md": "Short lines.\n" });
  const { status, output } = repo.stage({ "style.md": null }).commit();
  expect([status, output]).toEqual([1, expect.stringContaining("import-resolves")]);
});

test.skipIf(process.platform === "win32")("under lefthook, the output leads to a repaired commit", () => {
  const lefthook = realpathSync(`node_modules/lefthook-${process.platform}-${process.arch}/bin/lefthook`);
  const repo = consumer({ packages: ["lint-instructions"], files: { "lefthook.yml": "" } });
  repo.cli(["init"]);
  repo.git("add", "lefthook.yml");
  expect(repo.run(lefthook, ["install"]).status).toBe(0);
  expect(repo.cli(["init"]).stdout).toContain("lefthook.yml already runs lint-instructions.\n");
  const env = { LEFTHOOK_BIN: lefthook };

  const refused = stageFaultInPart(repo).commit([], { env });
  expect([refused.status, refused.output]).toEqual([1, expect.stringContaining("lint-instructions --staged --fix")]);
  expect(repo.onDisk("CLAUDE.md")).toBe(`${FAULTY}Unstaged.\n`);
  expect(repo.cli(["--staged", "--fix"]).stdout).toContain("git add -p CLAUDE.md");
  repo.run("git", ["add", "-p", "CLAUDE.md"], { input: "y\nn\n" });
  expect(repo.commit([], { env }).status).toBe(0);
  expect(outcomeIn(repo)).toEqual(OUTCOME);

  const checkAll = () => repo.run(lefthook, ["run", "pre-commit", "--all-files"]).status;
  expect(checkAll()).toBe(0);
  repo.stage({ "CLAUDE.md": FAULTY }).commit(["--no-verify"], { env });
  expect(checkAll()).toBe(1);
  expect(repo.stage({ "notes.txt": "Unrelated.\n" }).commit([], { env }).status).toBe(0);
});
