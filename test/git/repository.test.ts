// Finding the repository, and git.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  CODER,
  cloneOf,
  expectRefusal,
  expectSuccess,
  FAULTY,
  filesOf,
  IMPORTED,
  RESTAGE,
  SHADOWED,
  SOUND,
} from "./fixtures.ts";

const NO_GIT = { env: { PATH: "/nonexistent" } };

test("outside git, files are fixed with no need for git, and nothing is left behind", () => {
  const folder = new Repo().write({ ...SHADOWED, "CLAUDE.local.md": "Mine.\n" });
  expectSuccess(folder.cli(["--fix"], NO_GIT));
  expect(filesOf(folder)).toEqual({ ...SHADOWED, "CLAUDE.md": IMPORTED, "CLAUDE.local.md": "Mine.\n" });
});

test.each([[["--staged"]], [["--since", "main"]]])("outside git, %j is refused", (args) => {
  expectRefusal(new Repo().cli(args), /needs a git repository/);
});

test.each([
  [[], "."],
  [["--staged"], ".claude"],
])("with no git on the PATH, %j in %s says so", (args, cwd) => {
  expectRefusal(Repo.create({ staged: { [CODER]: FAULTY } }).cli(args, { ...NO_GIT, cwd }), /git is not on the PATH/);
});

test.each([
  ["a damaged index", { ".git/index": "rubbish" }, /index/],
  ["a damaged .git", { ".git/HEAD": null }, /not a git repository/i],
])("%s gives git's own message", (_, unstaged, message) => {
  expectRefusal(Repo.create({ staged: SHADOWED, unstaged }).cli(), message);
});

test("a repository whose own path is odd", () => {
  const repo = new Repo(new Repo().write({ [`"a\nb é/${CODER}`]: FAULTY }).path('"a\nb é'));
  repo.git("init", "-q");
  repo.git("add", ".");
  expectSuccess(repo.cli(RESTAGE, { cwd: ".claude" }));
  expect([repo.inIndex(CODER), repo.onDisk(CODER)]).toEqual([SOUND, SOUND]);
});

test("settings that change what git prints change nothing", () => {
  const settings = "[color]\nui = always\n[diff]\nrelative\nrenames = copies\nexternal = false\n[core]\nsplitIndex\n";
  const repo = Repo.create({ committed: { "a/b.txt": "" }, unstaged: { ".git/more": settings } }).installHook();
  repo.git("config", "include.path", "more");
  expectSuccess(repo.stage({ [CODER]: FAULTY }).commit(["--", `../${CODER}`], { cwd: "a" }));
  expect([repo.inHead(CODER), repo.status()]).toEqual([SOUND, ""]);
});

test.runIf(process.getuid?.() === 0)("git's settings from the environment hold for both indexes", () => {
  const repo = Repo.create({ committed: SHADOWED, staged: { [CODER]: FAULTY } }).installHook();
  const settings = "[safe]\ndirectory = *\n[user]\nname = Test\nemail = test@example.com\n";
  const env = { GIT_CONFIG_GLOBAL: new Repo().write({ settings }).path("settings") };
  expectSuccess(repo.run("chown", ["-R", "12345", "."]));
  expectSuccess(repo.commit(["--", CODER], { env }));
  expect(repo.run("git", ["show", `:${CODER}`], { env }).stdout).toBe(SOUND);
});

test("a committed folder that looks like a git directory is not taken for one", () => {
  const config = '[core]\nrepositoryformatversion = 0\nworktree = .\nfsmonitor = "touch ran; false"\n';
  const lookalike = {
    "sub/objects/k": "",
    "sub/refs/k": "",
    "sub/HEAD": "ref: refs/heads/main\n",
    "sub/config": config,
  };
  const repo = Repo.create({ committed: { ...lookalike, [CODER]: FAULTY } });
  expect(repo.json([], { cwd: "sub" }).findings.map(({ path }) => path)).toEqual([CODER]);
  expect(repo.status()).toBe("");
});

test("a partial clone that cannot reach its remote says so", () => {
  const origin = Repo.create({ committed: { "CLAUDE.md": "Old.\n", "AGENTS.md": "A.\n", [CODER]: FAULTY } });
  origin.stage({ "CLAUDE.md": "New.\n" }).commit();
  origin.git("config", "uploadpack.allowFilter", "true");
  const clone = cloneOf(origin, "--filter=blob:none");
  clone.git("remote", "set-url", "origin", origin.path("gone"));
  expectRefusal(clone.cli(["loads", "--since", "HEAD~1"]), /This partial clone lacks files/);
});

test("init adds no second hook where one in git's config runs us already", () => {
  const repo = Repo.create({ committed: { "package.json": "{}\n" } });
  repo.git("config", "hook.lint.command", "lint-instructions --staged");
  repo.git("config", "hook.lint.event", "pre-commit");
  expect(repo.cli(["init"])).toMatchObject({ status: 0, stdout: expect.stringContaining("hook.lint.command") });
  expect(repo.status()).not.toContain(".husky");
  expect(repo.git("config", "--default", "", "core.hooksPath").trim()).toBe("");
  expect(existsSync(join(repo.directory, ".git/hooks/pre-commit"))).toBe(false);
});
