import { chmodSync, readFileSync, rmSync } from "node:fs";
import { delimiter } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { consumer, link, OUTCOME, outcomeIn, stageFaultInPart } from "../install/consumer.ts";
import { Repo } from "../support/repo.ts";

const LINE = "node_modules/.bin/lint-instructions --staged --fix --restage";
const ADVICE = "lint-instructions is not installed. Run npm install, then commit again.";
const LINES = `command -v node_modules/.bin/lint-instructions >/dev/null || { echo "${ADVICE}" >&2; exit 1; }\n${LINE} || exit\n`;
const hooksPath = (repo) => repo.run("git", ["config", "core.hooksPath"]).stdout.trim();
const state = (repo) => [repo.status(), repo.git("diff"), repo.onDisk(".husky/pre-commit"), repo.onDisk(".git/config")];

function expectRepairs(repo) {
  const { status, output } = stageFaultInPart(repo).commit();
  expect(status, output).toBe(0);
  expect(outcomeIn(repo)).toEqual(OUTCOME);
}

/** Runs init where it must change nothing. */
function initIdly(repo, options) {
  const before = state(repo);
  const result = repo.cli(["init"], options);
  expect(state(repo)).toEqual(before);
  return result;
}

/** Puts a script first on the PATH, in the place of a package manager. */
function standIn(repo, name, script) {
  repo.write({ [`.git/bin/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(repo.path(`.git/bin/${name}`), 0o755);
  return { env: { PATH: repo.path(".git/bin") + delimiter + process.env.PATH, npm_config_user_agent: "" } };
}

describe("husky", () => {
  test("is set up, repairs a commit, and is left alone the second time", () => {
    const repo = consumer();
    expect(repo.cli(["init"]).stdout).toContain("`git add .husky/pre-commit package.json`");
    expect(repo.onDisk(".husky/pre-commit")).toBe(LINES);
    expect(JSON.parse(repo.onDisk("package.json")).scripts).toEqual({ prepare: "husky || true" });
    expect(initIdly(repo).stdout).toMatch(/\.husky\/pre-commit already runs lint-instructions.\n$/);
    expectRepairs(repo);
  });

  test("tells a teammate who has not installed what to run, unless the hook lets them off", () => {
    const repo = consumer({ files: { ".husky/pre-commit": '[ -n "$SKIP" ] && exit 0\ntrue\n' } });
    repo.cli(["init"]);
    rmSync(repo.path("node_modules"), { recursive: true });
    expect(stageFaultInPart(repo).commit()).toMatchObject({ status: 1, stderr: expect.stringContaining(ADVICE) });
    expect(repo.commit([], { env: { SKIP: "1" } }).status).toBe(0);
  });

  test("replaces the line of an earlier release where it stands", () => {
    const repo = consumer({ files: { ".husky/pre-commit": "true\nlint-instructions --staged --fix --restage\n:\n" } });
    repo.cli(["init"]);
    expect(repo.onDisk(".husky/pre-commit")).toBe(`true\n${LINES}:\n`);
  });

  test("speaks Japanese, and so does the hook", () => {
    const repo = consumer();
    expect(repo.cli(["init", "--lang", "ja"]).stdout).toContain("husky のフックを有効にしました。");
    expect(repo.onDisk(".husky/pre-commit")).toContain("インストールされていません");
    expectRepairs(repo);
  });

  test("is installed if it is missing", () => {
    const repo = link(consumer({ packages: ["lint-instructions"] }), ["husky"]);
    const options = standIn(repo, "npm", `echo '{"devDependencies":{"husky":"9"}}' > package.json`);
    expect(repo.cli(["init"], options).stdout).toContain("npm install --save-dev husky@9");
    expectRepairs(repo);
  });

  test.each([
    ["npm", {}, "npm install --save-dev"],
    ["pnpm", { "pnpm-lock.yaml": "" }, "pnpm add --save-dev"],
    ["pnpm", { "pnpm-lock.yaml": "", "pnpm-workspace.yaml": "" }, "pnpm add --save-dev --workspace-root"],
    ["yarn", { "yarn.lock": "", "package.json": '{"workspaces":[]}' }, "yarn add --dev -W"],
    ["yarn", { "package.json": '{"workspaces":[],"packageManager":"yarn@4.1.0"}' }, "yarn add --dev"],
    ["bun", { "bun.lock": "" }, "bun add --dev"],
  ])("a failed install with %s and %j is undone", (manager, files, add) => {
    const repo = consumer({ packages: ["lint-instructions"], files });
    const { status, stdout, stderr } = initIdly(
      repo,
      standIn(repo, manager, "echo >package.json; echo offline; exit 1"),
    );
    expect(status).toBe(2);
    expect(stderr).toContain("offline");
    expect(stdout).toContain(`Running \`${add} `);
  });

  test.each([
    ["at the root", "web", "."],
    ["beside it", "web", "web"],
    ["at the root", "apps/my web", "."],
  ])("works with a package.json in a subdirectory, run %s (%s)", (_, directory, cwd) => {
    const repo = consumer({ directory });
    expect(repo.cli(["init"], { cwd }).status).toBe(0);
    expect(hooksPath(repo)).toBe(`${directory}/.husky/_`);
    expect(initIdly(repo, { cwd }).status).toBe(0);
    // As in a teammate's clone.
    repo.git("config", "--unset", "core.hooksPath");
    repo.run("npm", ["run", "prepare"], { cwd: directory });
    expectRepairs(repo);
  });

  test("goes to a workspace's root", () => {
    const repo = consumer({ files: { "packages/a/package.json": "{}" } });
    repo.cli(["init"], { cwd: "packages/a" });
    expect(hooksPath(repo)).toBe(".husky/_");
  });

  test("is turned on in a new worktree", () => {
    const repo = consumer();
    repo.cli(["init"]);
    repo.git("add", "-A");
    repo.commit();
    const worktree = new Repo();
    repo.git("worktree", "add", "-q", "--detach", worktree.directory);
    link(worktree, ["lint-instructions", "husky"]);
    expect(worktree.cli(["init"]).stdout).toContain("Turned husky's hooks on.");
    expectRepairs(worktree);
  });

  test.each(["true\nexit 0", "exec true\n", "# Windows\r\n", "cd /\n"])("runs us in the hook %j", (hook) => {
    const repo = consumer({ files: { ".husky/pre-commit": hook } });
    repo.cli(["init"]);
    expectRepairs(repo);
  });

  test("keeps a hook's bytes, and its power to refuse", () => {
    const hook = Buffer.from("# caf\xe9\nfalse && true", "latin1");
    const repo = consumer({ files: { ".husky/pre-commit": hook } });
    repo.cli(["init"]);
    expect(readFileSync(repo.path(".husky/pre-commit"))).toEqual(Buffer.concat([Buffer.from(LINES), hook]));
    expect(stageFaultInPart(repo).commit().status).toBe(1);
  });

  test("does not claim to be on when HUSKY is 0", () => {
    const { status, stderr } = consumer().cli(["init"], { env: { HUSKY: "0" } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("HUSKY is 0")]);
  });
});

describe("changes nothing", () => {
  test("outside git", () => {
    const { status, stderr } = new Repo().cli(["init"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("git init")]);
  });

  test.each([
    ["package.json is broken", { files: { "package.json": "{" } }, "not a valid package.json"],
    ["the hook is a symlink", { files: { ".husky/pre-commit": { symlink: "../notes.txt" } } }, "is a symlink"],
    ["the hook is JavaScript", { files: { ".husky/pre-commit": "#!/usr/bin/env node\n" } }, "not a shell script"],
    [
      "two projects could hold the hook",
      { directory: "a", files: { "b\x1b[2J/package.json": '{"dependencies":{"lint-instructions":"1"}}' } },
      "a and b<U+001B>[2J",
    ],
  ])("and fails when %s", (_, options, message) => {
    const { status, stderr } = initIdly(consumer(options));
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("where an idle husky would turn them off", () => {
    const repo = consumer({ files: { ".husky/pre-commit": "true\n" } }).write({ ".git/hooks/pre-push": "" });
    expect(initIdly(repo).stderr).toContain("turn off pre-push");
  });

  test("where the hooks are those of every repository, and says what to add", () => {
    const [repo, shared] = [consumer(), new Repo()];
    repo.git("config", "core.hooksPath", shared.directory);
    expect(initIdly(repo).stdout).toContain(LINES);
    expect(shared.onDisk("pre-commit")).toBe(null);
  });

  test.each([
    ["#!/bin/sh\nexit 1\n", "is not executable"],
    [{ executable: "#!/usr/bin/env python3\n" }, "cannot safely edit"],
    [{ symlink: "../../notes.txt" }, "cannot safely edit"],
  ])("in git's hook %j", (hook, message) => {
    const repo = consumer().write({ ".git/hooks/pre-commit": hook });
    const before = repo.onDisk(".git/hooks/pre-commit");
    expect(initIdly(repo).stdout).toContain(message);
    expect(repo.onDisk(".git/hooks/pre-commit")).toBe(before);
  });

  test("under simple-git-hooks", () => {
    const devDependencies = { "lint-instructions": "*", "simple-git-hooks": "2" };
    const repo = consumer({ files: { "package.json": JSON.stringify({ devDependencies }) } });
    expect(initIdly(repo).stdout).toContain(`${LINE} &&`);
  });
});

describe("git's own hook", () => {
  test("is used where husky would turn off another, and lets a branch without us through", () => {
    const repo = consumer().write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
    expect(repo.cli(["init"]).stdout).toContain("in another clone, run `node_modules/.bin/lint-instructions init`");
    expect(hooksPath(repo)).toBe("");
    expectRepairs(repo);
    rmSync(repo.path("node_modules"), { recursive: true });
    expect(repo.stage({ "package.json": "{}" }).commit().status).toBe(0);
  });

  test("keeps running what it ran, in the folder that core.hooksPath names", () => {
    const repo = consumer({ files: { ".githooks/pre-commit": { executable: "#!/bin/sh\ntouch .git/ran\n" } } });
    repo.git("config", "core.hooksPath", ".githooks");
    expect(repo.cli(["init"]).stdout).toContain("`git add .githooks/pre-commit`");
    expectRepairs(repo);
    expect(repo.onDisk(".git/ran")).toBe("");
  });
});

test("under pre-commit, the hook takes no file names and always runs, like the one we ship", () => {
  const repo = consumer({ files: { ".pre-commit-config.yaml": "exclude: .lint-instructions/\nrepos: []\n" } });
  repo.cli(["init"]);
  const always = { pass_filenames: false, always_run: true, verbose: true };
  expect(parse(readFileSync(".pre-commit-hooks.yaml", "utf8"))).toMatchObject([always]);
  const { hooks } = parse(repo.onDisk(".pre-commit-config.yaml")).repos[0];
  expect(hooks).toMatchObject([always]);
  rmSync(repo.path("node_modules"), { recursive: true });
  expect(repo.run("sh", ["-c", hooks[0].entry])).toMatchObject({ status: 1, stderr: `${ADVICE}\n` });
});
