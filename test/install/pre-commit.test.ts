// Under the pre-commit framework. Its variables are as pre-commit 4.7.0 sets them; where it is installed, it runs too.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { CODER, config, expectSuccess, FAULTY, GUIDE, README, RESTAGE, SOUND, versionsOf } from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";
import * as project from "./consumer.ts";

const env = { PRE_COMMIT: "1" };

test("outside a commit, --staged checks everything, whatever is staged", () => {
  const repo = Repo.create({ committed: { [CODER]: FAULTY } });
  expect([repo.cli(["--staged"]).status, repo.cli(["--staged"], { env }).status]).toEqual([0, 1]);
  expect(repo.stage(README).cli(["--staged"], { env }).status).toBe(1);
});

test("a repair that only adds a file still fails the run", () => {
  const repo = Repo.create({
    committed: { "AGENTS.md": GUIDE, ...config({ rules: { "agents-md-fallback": "error" } }) },
  });
  expect(repo.cli(["--staged", "--fix"], { env }).status).toBe(1);
  expect(repo.status()).toBe("?? CLAUDE.md\n");
});

test("in a commit, an old fault blocks neither other work nor a new message", () => {
  const repo = Repo.create({ committed: { [CODER]: FAULTY }, staged: README }).installHook("--staged");
  expectSuccess(repo.commit([], { env }));
  expectSuccess(repo.commit(["--amend"], { env }));
});

test("--restage leaves the index alone, and says so", () => {
  const repo = Repo.create({ staged: { [CODER]: FAULTY } }).installHook(RESTAGE.join(" "));
  expect(repo.commit([], { env })).toMatchObject({
    status: 1,
    output: expect.stringMatching(/git add[\s\S]*--restage/),
  });
  expect(versionsOf(repo, CODER)).toEqual([null, FAULTY, SOUND]);
});

describe.runIf(spawnSync("pre-commit", ["--version"]).status === 0)("the real program", () => {
  function setUp(options = "--staged") {
    const repo = project.consumer({ packages: ["lint-instructions"], files: { ".pre-commit-config.yaml": "" } });
    const env = { PRE_COMMIT_HOME: repo.path(".git/pre-commit") };
    repo.cli(["init"], { env });
    const entry = repo.onDisk(".pre-commit-config.yaml").replace("--staged", options);
    repo.stage({ ".pre-commit-config.yaml": entry, "CLAUDE.md": project.REPAIRED }).commit(["-n"]);
    return { repo, env, preCommit: (...args) => repo.run("pre-commit", args, { env }).status };
  }

  test("--all-files and --from-ref fail a broken repository, and only that", () => {
    const { repo, preCommit } = setUp();
    const since = (ref) => preCommit("run", "--from-ref", ref, "--to-ref", "HEAD");
    expect(preCommit("run", "--all-files")).toBe(0);
    repo.stage({ "CLAUDE.md": project.FAULTY }).commit(["-n"]);
    repo.stage(README).commit(["-n"]);
    expect([preCommit("run", "--all-files"), since("HEAD~2"), since("HEAD~")]).toEqual([1, 1, 0]);
  });

  test("--restage loses no unstaged work", () => {
    const { repo, env } = setUp(RESTAGE.join(" "));
    repo.stage({ "CLAUDE.md": project.FAULTY }).write({ "CLAUDE.md": `Unstaged.\n${project.FAULTY}` });
    expect(repo.commit([], { env }).status).toBe(1);
    expect(repo.onDisk("CLAUDE.md")).toContain("Unstaged.");
  });
});
