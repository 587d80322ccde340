import { chmodSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { withLine } from "../../src/cli/init/hook-text.ts";
import { withScriptStep } from "../../src/cli/init/manifest.ts";
import { consumer, link, OUTCOME, outcomeIn, stageFaultInPart } from "../install/consumer.ts";
import { Repo } from "../support/repo.ts";

const LINE = "lint-instructions --staged --fix --restage";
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
    expect(repo.cli(["init"]).status).toBe(0);
    expect(repo.onDisk(".husky/pre-commit")).toBe(`${LINE}\n`);
    expect(JSON.parse(repo.onDisk("package.json")).scripts).toEqual({ prepare: "husky" });
    expect(initIdly(repo).stdout).toBe(".husky/pre-commit already runs lint-instructions.\n");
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
  ])("a failed install with %s and %j says what to run", (manager, files, add) => {
    const repo = consumer({ packages: ["lint-instructions"], files });
    const { status, stderr } = initIdly(repo, standIn(repo, manager, "echo offline >&2; exit 1"));
    expect(status).toBe(2);
    expect(stderr).toContain("offline");
    expect(stderr).toContain(`Run \`${add} husky@9\`, then run init again.`);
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
    expect(readFileSync(repo.path(".husky/pre-commit"))).toEqual(Buffer.concat([Buffer.from(`${LINE}\n`), hook]));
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
    ["we are not installed", { packages: [] }, "not installed in this project"],
    ["package.json is broken", { files: { "package.json": "{" } }, "not a valid package.json"],
    ["the hook is a symlink", { files: { ".husky/pre-commit": { symlink: "../notes.txt" } } }, "is a symlink"],
    ["the hook is JavaScript", { files: { ".husky/pre-commit": "#!/usr/bin/env node\n" } }, "not a shell script"],
    [
      "two projects could hold the hook",
      { packages: [], directory: "a", files: { "b\x1b[2J/package.json": "{}" } },
      "a and b<U+001B>[2J",
    ],
  ])("and fails when %s", (_, options, message) => {
    const { status, stderr } = initIdly(consumer(options));
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("without a package.json", () => {
    const [bare, managed] = [{}, { ".pre-commit-config.yaml": "repos: []\n" }].map(
      (unstaged) => initIdly(Repo.create({ unstaged })).stdout,
    );
    expect(bare).toContain(`#!/bin/sh\n${LINE} || exit\n`);
    const [{ id }] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
    for (const stdout of [bare, managed])
      expect(parse(stdout.split("\n\n")[1]).repos).toMatchObject([
        { repo: expect.stringContaining("git URL"), hooks: [{ id }] },
      ]);
  });

  test("where husky would turn off git's own hooks, and prints a hook that works", () => {
    const repo = consumer().write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
    const { stdout } = initIdly(repo);
    expect(stdout).toContain("turn off pre-push in .git/hooks");
    repo.write({ ".git/hooks/pre-commit": stdout.split("\n\n")[1] });
    chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
    expect(initIdly(repo).stdout).toContain("already runs");
    expectRepairs(repo);
  });

  test("where an idle husky would turn them off", () => {
    const repo = consumer({ files: { ".husky/pre-commit": "true\n" } }).write({ ".git/hooks/pre-push": "" });
    expect(initIdly(repo).stderr).toContain("turn off pre-push");
  });

  test("where core.hooksPath is someone else's, even if it is the user's own setting", () => {
    const repo = consumer().write({ ".git/user-config": "[core]\nhooksPath = .githooks\n" });
    const { stdout } = initIdly(repo, { env: { GIT_CONFIG_GLOBAL: repo.path(".git/user-config") } });
    expect(stdout).toContain("core.hooksPath is .githooks");
  });

  test("under simple-git-hooks", () => {
    const repo = consumer({ files: { "package.json": '{"devDependencies":{"simple-git-hooks":"2"}}' } });
    expect(initIdly(repo).stdout).toContain(`${LINE} &&`);
  });

  test("under pre-commit, and prints a hook that takes no file names and always runs, like the one we ship", () => {
    const { stdout } = initIdly(consumer({ files: { ".pre-commit-config.yaml": "repos: []\n" } }));
    const always = { pass_filenames: false, always_run: true, verbose: true };
    expect(parse(readFileSync(".pre-commit-hooks.yaml", "utf8"))).toMatchObject([always]);
    expect(parse(stdout.split("\n\n")[1]).repos[0].hooks).toMatchObject([
      { entry: "node_modules/.bin/lint-instructions --staged", ...always },
    ]);
  });
});

const HUSKY_8 = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"';
const NVM = 'export NVM_DIR="$HOME/.nvm"\n[ -s "$NVM_DIR/nvm.sh" ] && \\. "$NVM_DIR/nvm.sh"\n';

test.each([
  ["", "US\n"],
  ["# Tests\nnpm test", "US\n# Tests\nnpm test"],
  ["npm test\r\n", "US #\r\nnpm test\r\n"],
  [HUSKY_8, `${HUSKY_8}\nUS\n`],
  [`${HUSKY_8}\n\nnpm test\n`, `${HUSKY_8}\nUS\n\nnpm test\n`],
  [`${NVM}npm test\n`, `${NVM}US\nnpm test\n`],
  ['export A="x\ny"\n', 'US\nexport A="x\ny"\n'],
  ["export A=1 \\\n B=2\n", "US\nexport A=1 \\\n B=2\n"],
  ["CI=1 npm test\n", "US\nCI=1 npm test\n"],
])("the line's place in the hook %j", (hook, expected) => {
  expect(withLine(hook, "US")).toBe(expected);
});

test.each([
  ["{}", '{"scripts":{"prepare":"husky"}}'],
  ['{\r\n\t"a": [1]\r\n}', '{\r\n\t"a": [1],\r\n\t"scripts": {\r\n\t\t"prepare": "husky"\r\n\t}\r\n}'],
  ['{\n  "scripts": {}\n}\n', '{\n  "scripts": {\n    "prepare": "husky"\n  }\n}\n'],
  ['{\n  "scripts": {\n    "a": "b"\n  }\n}', '{\n  "scripts": {\n    "a": "b",\n    "prepare": "husky"\n  }\n}'],
  ['{ "scripts": { "prepare": "tsc;" } }', '{ "scripts": { "prepare": "tsc && husky" } }'],
  ['{ "scripts": { "prepare": "cd a && tsc" } }', '{ "scripts": { "prepare": "(cd a && tsc) && husky" } }'],
])("the prepare script in %j", (text, expected) => {
  expect(withScriptStep({ text, fields: JSON.parse(text) }, "prepare", "husky")).toBe(expected);
});
