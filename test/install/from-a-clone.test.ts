// init from a copy that is not the project's, with the real npm, offline. A teammate then clones and commits.
import { appendFileSync, cpSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE, Repo } from "../support/repo.ts";
import { OUTCOME, outcomeIn, stageFaultInPart } from "./consumer.ts";

const FILES = {
  ".gitattributes": "* text eol=lf\n",
  ".gitignore": "*.tgz",
  "AGENTS.md": "Use tabs.\n",
  "notes.txt": "Notes.\n",
};
const cache = new Repo();
const env = {
  npm_config_cache: cache.directory,
  npm_config_offline: "true",
  npm_config_audit: "false",
  npm_config_user_agent: "",
};
const tarballsIn = (repo) => readdirSync(repo.path(".lint-instructions")).filter((name) => name.endsWith(".tgz"));

/** Another build, which says so when it runs. */
function otherBuild(fields = {}) {
  const copy = new Repo();
  cpSync(PACKAGE, copy.directory, { recursive: true });
  appendFileSync(copy.path("dist/cli.js"), '\nif (process.argv[2] === "-v") console.log("other");\n');
  copy.write({ "package.json": JSON.stringify({ ...JSON.parse(copy.onDisk("package.json")), ...fields }) });
  return copy.path("dist/cli.js");
}

/** Runs init, and commits what it says to. */
function initAndCommit(repo, program = `${PACKAGE}/dist/cli.js`) {
  const { status, stdout, output } = repo.run(process.execPath, [program, "init"], { env });
  expect(status, output).toBe(0);
  for (const [, line] of stdout.matchAll(/`(git add .*)`/g)) expect(repo.run("sh", ["-c", line]).status).toBe(0);
  repo.commit();
  expect(repo.status()).toBe("");
  return stdout;
}

function cloneOf(repo) {
  const clone = new Repo();
  clone.git("clone", "-q", repo.directory, ".");
  return clone;
}

function expectRepairs(repo) {
  const { status, output } = stageFaultInPart(repo).commit();
  expect(status, output).toBe(0);
  expect(outcomeIn(repo)).toEqual(OUTCOME);
}

/** A stand-in for npm, which fails after it has said what it was asked. */
function failingNpm() {
  const folder = new Repo().write({ npm: { executable: '#!/bin/sh\necho "asked: $*"; exit 1\n' } }).directory;
  return { env: { ...env, PATH: folder + delimiter + process.env.PATH } };
}

test("with npm, a path from one machine gives way to a tarball, and another build of that version replaces it", () => {
  const devDependencies = {
    husky: `file:${realpathSync("node_modules/husky")}`,
    "lint-instructions": "file:../gone.tgz",
  };
  const repo = Repo.create({ committed: { ...FILES, "package.json": JSON.stringify({ devDependencies }) } });
  initAndCommit(repo);
  const [first] = tarballsIn(repo);
  expect(JSON.parse(repo.inHead("package.json")).devDependencies["lint-instructions"]).toContain(first);

  initAndCommit(repo, otherBuild());
  expect(tarballsIn(repo)).toEqual([expect.not.stringContaining(first)]);
  const clone = cloneOf(repo);
  expect(clone.run("npm", ["ci", "--omit=dev"], { env }).status).toBe(0);
  expect(clone.run("npm", ["ci"], { env }).status).toBe(0);
  expect(clone.run(process.execPath, ["node_modules/lint-instructions/dist/cli.js", "-v"]).stdout).toContain("other");
  expectRepairs(clone);
});

test("without a package.json, a teammate needs only Node, and the same build gives the same bytes", () => {
  const repo = Repo.create({ committed: { ...FILES, "docs/package.json": "{}" } });
  initAndCommit(repo);
  expect(initAndCommit(repo)).toContain("already has this build");
  const clone = cloneOf(repo);
  initAndCommit(clone, ".lint-instructions/run.cjs");
  expectRepairs(clone);
  const advice = clone.write({ "CLAUDE.md": "Notes.\n" }).run(process.execPath, [".lint-instructions/run.cjs"]).stdout;
  expect(advice).toContain("node .lint-instructions/run.cjs --fix");

  const [name] = tarballsIn(repo);
  const other = Repo.create({ committed: { ".gitignore": ".*\n" } });
  initAndCommit(other, clone.path(`.lint-instructions/node_modules/${name.replace(".tgz", "")}/dist/cli.js`));
  const [ours, theirs] = [repo, cloneOf(other)].map((each) => readFileSync(each.path(`.lint-instructions/${name}`)));
  expect(ours.equals(theirs)).toBe(true);
});

test("an older copy that a teammate still has unpacked does not undo an upgrade", () => {
  const repo = Repo.create({ committed: FILES });
  initAndCommit(repo);
  const [old] = tarballsIn(repo);
  initAndCommit(repo, otherBuild());
  initAndCommit(repo, `.lint-instructions/node_modules/${old.replace(".tgz", "")}/dist/cli.js`);
  expect(tarballsIn(repo)).toEqual([expect.not.stringContaining(old)]);
});

test("in its own clone, it does nothing", () => {
  const clone = new Repo(dirname(dirname(otherBuild())));
  clone.git("init", "-q");
  const { status, stderr } = clone.run(process.execPath, ["dist/cli.js", "init"], failingNpm());
  expect([status, stderr]).toEqual([2, expect.stringContaining("itself")]);
});

test("a newer version stays", () => {
  const repo = Repo.create({
    unstaged: { ".lint-instructions/run.cjs": "", ".lint-instructions/lint-instructions-99.0.0-00000000.tgz": "" },
  });
  expect(repo.cli(["init"]).stdout).toContain("newer lint-instructions 99.0.0");
  expect(tarballsIn(repo)).toHaveLength(1);
});

test("a failed install leaves nothing behind", () => {
  const repo = Repo.create({ committed: { "package.json": "{}" } });
  expect(repo.cli(["init"], failingNpm())).toMatchObject({ status: 2, stderr: expect.stringContaining("@file:") });
  expect(readdirSync(repo.directory).sort()).toEqual([".git", "package.json"]);
});

test("only a published copy asks the registry for our name", () => {
  const repo = Repo.create({ committed: { "package.json": "{}" } });
  const { stderr } = repo.run(process.execPath, [otherBuild({ isPublished: true }), "init"], failingNpm());
  expect(stderr).toMatch(/asked: install --save-dev lint-instructions@\d+\.\d+\.\d+\n/);
  expect(JSON.parse(readFileSync("package.json", "utf8"))).not.toHaveProperty("isPublished");
});
