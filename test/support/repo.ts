import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject } from "vitest";
import { bytesOf } from "../../conformance/case.ts";

/** The package as it is published, built for this run. */
export const PACKAGE = join(inject("scratch"), "package");
export const CLI = join(PACKAGE, "dist/cli.js");

const directories = [];

function newDirectory() {
  directories.push(mkdtempSync(join(inject("scratch"), "repo-")));
  return directories.at(-1);
}

export function removeRepos() {
  for (const directory of directories.splice(0)) rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
}

/** A real directory, with real git. It is removed after the last test of the file. */
export class Repo {
  constructor(directory = newDirectory()) {
    this.directory = directory;
  }

  /** Files are written as in the recorded cases. A null deletes one. */
  static create({ committed, staged, unstaged } = {}) {
    const repo = new Repo();
    repo.git("init", "-q");
    if (committed) repo.stage(committed).git("commit", "-qm", "base");
    if (staged) repo.stage(staged);
    return repo.write(unstaged ?? {});
  }

  path(name) {
    return join(this.directory, name);
  }

  write(files) {
    for (const [name, spec] of Object.entries(files)) {
      const file = this.path(name);
      rmSync(file, { force: true });
      if (spec === null) continue;
      mkdirSync(dirname(file), { recursive: true });
      if (spec.executable !== undefined) writeFileSync(file, spec.executable, { mode: 0o755 });
      else if (spec.symlink === undefined)
        writeFileSync(file, Buffer.isBuffer(spec) ? spec : bytesOf(spec, this.directory));
      else symlinkSync(spec.symlink, file);
    }
    return this;
  }

  stage(files) {
    this.write(files).git("update-index", "--add", "--remove", "--", ...Object.keys(files));
    return this;
  }

  run(command, args, { cwd = ".", env = {}, input = "" } = {}) {
    const options = {
      cwd: this.path(cwd),
      env: { ...process.env, ...env },
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    };
    const { status, signal, stdout, stderr } = spawnSync(command, args, options);
    return { status, signal, stdout, stderr, output: stdout + stderr };
  }

  /** Fails the test if git fails. */
  git(...args) {
    const { status, stdout, stderr } = this.run("git", args);
    expect(status, `git ${args.join(" ")}: ${stderr}`).toBe(0);
    return stdout;
  }

  cli(args = [], options = {}) {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  /** The JSON report, with the exit code as `status` and the names of the rules that report as `rules`. */
  json(args = [], options = {}) {
    const { status, stdout, stderr } = this.cli([...args, "--format", "json"], options);
    expect(status, stderr).not.toBe(2);
    const report = JSON.parse(stdout);
    return { ...report, status, rules: report.findings?.map(({ rule }) => rule) };
  }

  installHook(args = "--staged --fix --restage", before = "") {
    const hook = this.path(".git/hooks/pre-commit");
    mkdirSync(dirname(hook), { recursive: true });
    writeFileSync(hook, `#!/bin/sh\n${before}\nexec "${process.execPath}" "${CLI}" ${args}\n`, { mode: 0o755 });
    return this;
  }

  commit(args = [], options = {}) {
    return this.run("git", ["commit", "-qm", "change", ...args], options);
  }

  /** Each of these three gives null if there is no such file. */
  onDisk(name) {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), "utf8") : null;
  }

  inIndex(name) {
    return this.#show(`:${name}`);
  }

  inHead(name) {
    return this.#show(`HEAD:${name}`);
  }

  status() {
    return this.git("status", "--porcelain", "--untracked-files=all");
  }

  #show(object) {
    const { status, stdout } = this.run("git", ["cat-file", "blob", object]);
    return status === 0 ? stdout : null;
  }
}
